import type { PageRequest } from '../core/tool';
import { counted } from '../core/wording';

/** The most that one result may hold. */
export interface Allowance {
  bytes: number;
  tokens: number;
  count(text: string): Promise<number>;
}

const encoder = new TextEncoder();

/** How many times over its allowance a text is: at most 1 if it fits. */
export async function overrun(text: string, allowance: Allowance): Promise<number> {
  if (text.length > allowance.bytes) return text.length / allowance.bytes;
  const bytes = encoder.encode(text).length;
  if (bytes > allowance.bytes) return bytes / allowance.bytes;
  // No token is shorter than a byte.
  if (bytes <= allowance.tokens) return bytes / allowance.tokens;
  return (await allowance.count(text)) / allowance.tokens;
}

/** Where the line `lines` further on starts, or the end of the text. */
function skipLines(text: string, from: number, lines: number): number {
  let at = from;
  for (let n = 0; n < lines && at < text.length; n++)
    at = text.indexOf('\n', at) + 1 || text.length;
  return at;
}

export function countLines(text: string): number {
  let lines = 0;
  for (let at = 0; at < text.length; lines++) at = skipLines(text, at, 1);
  return lines;
}

/** The last place at or before `end` to cut: after a line if there is one, never inside a character. */
export function cutPoint(text: string, start: number, end: number): number {
  const afterLine = start + text.slice(start, end).lastIndexOf('\n') + 1;
  if (afterLine > start) return afterLine;
  const inside = /^(?:[\ud800-\udbff][\udc00-\udfff]|\r\n)$/.test(text.slice(end - 1, end + 1));
  if (!inside) return end;
  return end - 1 > start ? end - 1 : end + 1;
}

/**
 * A header line, then as much of the text as fits, then (if more follows) a line with the call that
 * continues. Between the two the text is verbatim, so the pages put together equal it.
 */
export async function page(request: PageRequest, allowance: Allowance): Promise<string> {
  const { path, text, offset = 1, limit, column = 1 } = request;
  const lines = countLines(text);
  if (lines === 0) return `(${path} is empty)`;
  const size = `${path}: ${counted(lines, 'line')}`;
  if (limit === 0) return `${size}, ${counted(text.length, 'character')}`;
  if (offset > lines) {
    throw new Error(
      `${path} has only ${counted(lines, 'line')}. Use an offset from 1 to ${lines}.`,
    );
  }
  const lineStart = skipLines(text, 0, offset - 1);
  const start = lineStart + column - 1;
  if (start >= skipLines(text, lineStart, 1)) {
    throw new Error(`Line ${offset} of ${path} ends before column ${column}. Leave column out.`);
  }

  function render(end: number): string {
    const body = text.slice(start, end);
    const last = offset + countLines(body) - 1;
    const header = start === 0 && end === text.length ? size : `${size}, showing ${offset}-${last}`;
    if (end === text.length) return `${header}\n${body}`;
    const next = body.endsWith('\n')
      ? `offset=${last + 1}`
      : `offset=${offset} column=${end - lineStart + 1}`;
    const marker = `[More: read_file path=${JSON.stringify(path)} ${next}]`;
    return `${header}\n${body}${body.endsWith('\n') ? '' : '\n'}${marker}`;
  }

  let end = limit === undefined ? text.length : skipLines(text, lineStart, limit);
  if (end - start > allowance.bytes) end = cutPoint(text, start, start + allowance.bytes);
  for (;;) {
    const result = render(end);
    const over = await overrun(result, allowance);
    if (over <= 1) return result;
    const shorter = Math.min(end - 1, start + Math.floor(((end - start) / over) * 0.98));
    const cut = shorter > start ? cutPoint(text, start, shorter) : end;
    if (cut >= end)
      throw new Error('The output limit leaves no room for a page. Raise max_output_bytes.');
    end = cut;
  }
}
