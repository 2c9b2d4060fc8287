import { tick } from 'svelte';
import { messageOf } from '../../core/failure';
import type { App } from '../../state/app';
import type { Overlay } from '../../state/nav.svelte';
import { download } from '../kit/download';

/** Something that the page does itself. The palette, the chat's menu and `/` commands all offer these. */
export interface Action {
  label: string;
  /** What follows the slash. */
  command: string;
  /** How to write what may follow the command, if anything may. */
  takes?: string;
  /** It is also in the chat's menu. */
  menu?: boolean;
  /** Why it cannot be done now. */
  obstacle?: string;
  run(argument?: string): unknown;
}

export function focusComposer(): void {
  void tick().then(() => document.getElementById('composer')?.focus());
}

export function newChat({ chats, nav }: App): void {
  chats.start();
  nav.go('chat');
  focusComposer();
}

export function actionsFor(app: App): Action[] {
  const { nav, chats, agents } = app;
  const chat = chats.active;
  const last = chat.entries.findLastIndex(({ type }) => type === 'user');
  const empty = last < 0 ? 'Send a message first.' : undefined;
  const after = (waits: boolean) => (waits ? 'Wait for the turn to end, or stop it.' : empty);
  const busy = after(chats.turns.run?.chat.record.thread === chat.record.thread || chat.following);
  const show = (kind: Exclude<Overlay['kind'], 'resend'>) => () => (nav.overlay = { kind });
  const save = (format: 'md' | 'json') => async () => {
    const { exportChat } = await import('../../state/chat/export');
    const { name, content } = exportChat(chat.record, chat.entries, format);
    download(name, content);
  };
  const inMenu = (command: string, label: string, run: Action['run'], obstacle = empty) => ({
    command,
    label,
    run,
    obstacle,
    menu: true,
  });

  function useAgent(name = '') {
    const names = agents.definitions.map(({ name }) => name);
    if (!name) return document.getElementById('agent')?.focus();
    if (names.includes(name)) return chats.change({ agent: name });
    throw new Error(`There is no agent ${name}. Use one of: ${names.join(', ')}.`);
  }

  return [
    { command: 'new', label: 'New chat', run: () => newChat(app) },
    {
      command: 'plan',
      takes: '[request]',
      label: `Turn plan mode ${chat.planning ? 'off' : 'on'}`,
      run: (request) =>
        request ? chats.turns.send(chat, request, true) : (chat.planning = !chat.planning),
    },
    { command: 'agent', takes: 'NAME', label: 'Switch agent', run: useAgent },
    {
      command: 'retry',
      label: 'Retry the last message',
      obstacle: after(chats.busy),
      run: () => resend(app, last),
    },
    {
      ...inMenu('rename', 'Rename chat', (title) =>
        title ? chats.change({ title }) : show('rename')(),
      ),
      takes: '[title]',
    },
    inMenu('branch', 'Branch into a new chat', () => chats.branch(chat.entries.length), busy),
    { command: 'inspect', label: 'Inspect the prompt', menu: true, run: show('inspector') },
    inMenu('audit', 'Show the audit trail', show('audit')),
    inMenu('export', 'Export as Markdown', save('md')),
    inMenu('export-json', 'Export as JSON', save('json')),
    inMenu(
      'task',
      'Turn this chat into a task',
      async () => {
        await (await app.lab()).taskFromChat(chat.entries);
        nav.go('lab');
      },
      busy,
    ),
    inMenu('delete', 'Delete chat', show('delete'), busy),
    { command: 'help', label: 'Keys and commands', run: show('keys') },
  ];
}

/** False if it failed, which is shown in the chat. */
export async function perform({ chats, nav }: App, action: Action, argument?: string) {
  const chat = chats.active;
  chat.error = undefined;
  try {
    if (action.obstacle) throw new Error(action.obstacle);
    if (argument && !action.takes) throw new Error(`Nothing may follow /${action.command}.`);
    await action.run(argument);
    return true;
  } catch (error) {
    chat.error = messageOf(error);
    nav.go('chat');
    return false;
  }
}

/** Sends a message again, asking first if what followed it changed files. */
export function resend({ chats, nav }: App, entry: number, edited?: string): void {
  const [message, ...later] = chats.active.entries.slice(entry);
  if (message?.type !== 'user') return;
  const text = edited ?? message.text;
  const changed = later.some((entry) => entry.type === 'result' && entry.changes);
  if (changed) nav.overlay = { kind: 'resend', entry, text };
  else void chats.resend(entry, text);
}
