import type { App } from '../../state/app';
import { focusComposer, newChat } from './actions';

export const MODIFIER = navigator.userAgent.includes('Mac') ? '⌘' : 'Ctrl';

export const keys = [
  ['Enter', 'Send'],
  ['Shift+Enter', 'Start a new line'],
  ['Esc', 'Stop the agent, or close what is open'],
  ['↑', 'In an empty message, bring back the last one'],
  ['@', 'Complete a file name'],
  ['/', 'Complete a command, or go to the message box'],
  [`${MODIFIER}+K`, 'Open the command palette'],
  [`${MODIFIER}+Shift+O`, 'Start a new chat'],
] as const;

/** The keys that work anywhere. True if the key was one of them. */
function act(event: KeyboardEvent, app: App): boolean {
  const { nav, chats } = app;
  const key = event.key.toLowerCase();
  const modified = (event.ctrlKey || event.metaKey) && !event.altKey;
  const typing = (event.target as Element).closest('input, textarea, select, [contenteditable]');
  if (modified && !event.shiftKey && key === 'k') nav.overlay = { kind: 'palette' };
  else if (modified && event.shiftKey && key === 'o') newChat(app);
  else if (key === 'escape' && nav.drawer) nav.drawer = undefined;
  else if (nav.page !== 'chat' || modified) return false;
  else if (key === '/' && !typing) focusComposer();
  else if (key === 'escape' && chats.turns.run?.chat === chats.active) {
    if (typing && typing.id !== 'composer') return false;
    chats.turns.run.stop();
  } else return false;
  return true;
}

export function handleKey(event: KeyboardEvent, app: App): void {
  // Autofill sends events with no key.
  if (!event.key || event.defaultPrevented || event.isComposing) return;
  if (document.querySelector('dialog[open], :popover-open')) return;
  if (act(event, app)) event.preventDefault();
}
