import type { Entry } from '../core/entry';

export const savedPath = (entry: number): string => `chat://${entry}`;

function textOf(entry: Entry | undefined): string | undefined {
  if (entry?.type === 'result') return entry.full ?? entry.content;
  if (entry?.type === 'briefing') return entry.attachments.map(({ text }) => text).join('\n\n');
  if (entry?.type === 'assistant' && entry.calls.length > 0) return JSON.stringify(entry.calls);
  return entry && 'text' in entry ? entry.text : undefined;
}

/** The whole text behind a `chat://N` path, or undefined for any other path. */
export function savedText(entries: readonly Entry[], path: string): string | undefined {
  const index = /^chat:\/*(\d+)$/.exec(path)?.[1];
  if (index === undefined) return undefined;
  const text = textOf(entries[Number(index)]);
  if (text === undefined) throw new Error(`Nothing is saved at ${path}. Copy the path exactly.`);
  return text;
}
