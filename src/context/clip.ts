import type { Model } from '../core/model';
import { countLines, cutPoint } from './paging';

type Counter = Pick<Model, 'count'>;

/** Text with more characters to a token than this is rare, and merely gets cut shorter than it might. */
const LONGEST_TOKEN = 8;

export async function fits(text: string, tokens: number, model: Counter): Promise<boolean> {
  if (text.length * 3 <= tokens) return true;
  return text.length <= tokens * LONGEST_TOKEN && (await model.count(text)) <= tokens;
}

async function shrink(take: (length: number) => string, tokens: number, model: Counter) {
  for (let length = tokens * LONGEST_TOKEN; length > 1;) {
    const part = take(length);
    const used = await model.count(part);
    if (used <= tokens) return part;
    length = Math.min(part.length - 2, Math.floor(((part.length * tokens) / used) * 0.98));
  }
  return '';
}

/** The start of the text, within `tokens`: whole lines, unless that wastes over half of the room. */
export const clip = (text: string, tokens: number, model: Counter): Promise<string> =>
  shrink(
    (length) =>
      length >= text.length ? text : text.slice(0, cutPoint(text, Math.floor(length / 2), length)),
    tokens,
    model,
  );

/** The end of the text, within `tokens`. */
export const clipEnd = (text: string, tokens: number, model: Counter): Promise<string> =>
  shrink((length) => text.slice(-length).replace(/^[\udc00-\udfff]/, ''), tokens, model);

/** Where the text goes on after `head`, as read_file's arguments. */
function placeAfter(head: string): string {
  const column = head.length - head.lastIndexOf('\n');
  const lines = countLines(head);
  return column === 1 ? `offset=${lines + 1}` : `offset=${lines} column=${column}`;
}

/**
 * The start and the end of a text, which is where a request or a conclusion stands, around a line
 * that says how to read the rest. Without a `reader` tool the line only says that text is missing.
 */
export async function abridge(
  text: string,
  tokens: number,
  model: Counter,
  rest: { reader: string | undefined; path: string },
): Promise<string> {
  if (await fits(text, tokens, model)) return text;
  const marker = (head: string) =>
    rest.reader
      ? `[Cut to fit. More: ${rest.reader} path=${JSON.stringify(rest.path)} ${placeAfter(head)}]`
      : '[Cut to fit.]';
  const room = Math.max(0, tokens - (await model.count(marker(''))) - 16);
  const head = await clip(text, Math.floor(room * 0.65), model);
  const tail = await clipEnd(text.slice(head.length), Math.floor(room * 0.35), model);
  return [head.trimEnd(), marker(head), tail].filter(Boolean).join('\n');
}
