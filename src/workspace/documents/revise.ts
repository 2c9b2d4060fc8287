import type { FileInfo } from '../../core/files';
import type { Replaced, Replacement, Rewritten } from '../../core/workspace';
import { readTextFile } from '../../formats/text';
import {
  forEdit,
  lineEnding,
  openForEdit,
  saveEdit,
  withLineEnding,
} from '../../formats/text-edit';
import { findMatches, lineAt, nearestLines, replaceAll } from './replace';

const PLACES_SHOWN = 4;

/** What a replacement would make of one file. Of many, one that is not text simply has no match. */
export async function replaced(
  { path, version }: FileInfo,
  bytes: Uint8Array,
  { old, text: replacement, all, wholeWords, among }: Replacement,
): Promise<Replaced> {
  const read = among ? readTextFile(bytes) : openForEdit(path, bytes);
  const matches = findMatches(read?.text ?? '', old, wholeWords);
  const [first, second] = matches.starts;
  if (!read || first === undefined)
    return { path, count: 0, lines: among ? '' : nearestLines(read?.text ?? '', old) };

  const file = among ? forEdit(path, read, bytes) : read;
  if (!all && second !== undefined) {
    const places = matches.starts.slice(0, PLACES_SHOWN).map((at) => lineAt(file.text, at));
    return { path, count: matches.starts.length, lines: [...new Set(places)].join('; ') };
  }
  const { text, count } = replaceAll(file.text, matches, replacement);
  const lines = lineAt(text, first);
  if (text === file.text) return { path, count, lines };
  const data = await saveEdit(path, file, text);
  return { path, count, lines, update: { kind: 'update', path, version, data } };
}

/** What to add so that the content starts on its own line, and the file ends as it did before. */
function addition(text: string, content: string): string {
  if (!text) return content;
  if (!/[\r\n]/.test(text.slice(-1))) return /^\r?\n/.test(content) ? content : `\n${content}`;
  // A leading newline is a model's way to reach a new line, unless the file is set in paragraphs.
  const spaced = /\n\r?\n[^\n]+\n$/.test(text.slice(-2000)) || /^\s+#/.test(content);
  const lines = spaced ? content : content.replace(/^\r?\n(?=.)/, '');
  return lines.endsWith('\n') ? lines : `${lines}\n`;
}

export async function rewritten(
  path: string,
  bytes: Uint8Array,
  content: string,
  mode: 'create' | 'overwrite' | 'append',
): Promise<Rewritten> {
  const file = openForEdit(path, bytes);
  const restyle = (text: string) => withLineEnding(text, lineEnding(file.text));
  const text =
    mode === 'append'
      ? file.text + (content && restyle(addition(file.text, content)))
      : restyle(content);
  if (text === file.text) return { outcome: 'same' };
  if (mode === 'create' && file.text) return { outcome: 'taken' };
  const outcome = mode === 'append' || !file.text ? 'added' : 'replaced';
  return { outcome, data: await saveEdit(path, file, text) };
}
