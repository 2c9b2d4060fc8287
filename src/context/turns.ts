import type { Attachment, Entry, EntryOf } from '../core/entry';

export interface Turn {
  /** The index of its user entry. */
  start: number;
  request: string;
  attached: Attachment[];
  results: { index: number; result: EntryOf<'result'> }[];
  reply?: { index: number; text: string };
}

/** The index of the user entry whose turn holds `index`; `index` itself if there is none. */
export function turnStart(entries: readonly Entry[], index = entries.length): number {
  for (let at = index; at >= 0; at--) if (entries[at]?.type === 'user') return at;
  return index;
}

/** With no reply before it, such an end closes a command or a refused message. The model sees neither. */
export const isAside = ({ reason }: EntryOf<'end'>): boolean =>
  reason === 'answered' || reason === 'blocked';

/** The exchanges between the user and the model before the entry at `end`. */
export function turnsOf(entries: readonly Entry[], end = entries.length): Turn[] {
  const turns: Turn[] = [];
  let unanswered = false;
  entries.slice(0, end).forEach((entry, index) => {
    const turn = turns.at(-1);
    if (entry.type === 'user') {
      turns.push({ start: index, request: entry.text, attached: [], results: [] });
      unanswered = true;
    } else if (entry.type === 'assistant' && turn) {
      unanswered = false;
      if (entry.calls.length === 0 && entry.text) turn.reply = { index, text: entry.text };
    } else if (entry.type === 'nudge' && turn) {
      delete turn.reply;
    } else if (entry.type === 'briefing') {
      turn?.attached.push(...entry.attachments);
    } else if (entry.type === 'result') {
      turn?.results.push({ index, result: entry });
    } else if (entry.type === 'end') {
      if (unanswered && isAside(entry)) turns.pop();
      unanswered = false;
    }
  });
  return turns;
}
