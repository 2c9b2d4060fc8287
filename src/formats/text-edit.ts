import { sameBytes } from '../core/bytes';
import { messageOf } from '../core/failure';
import { extensionOf } from '../core/path';
import { checkWritable } from './file-kind';
import { encodeTextFile, notText, readTextFile, type TextFile } from './text';

/** A file's text, if it can be saved again with no byte changed but those that are edited. */
export function openForEdit(path: string, bytes: Uint8Array): TextFile {
  checkWritable(path);
  const file = readTextFile(bytes);
  if (!file) throw notText(path);
  return forEdit(path, file, bytes);
}

/** The same for a file that has been read from `bytes` already. */
export function forEdit(path: string, file: TextFile, bytes: Uint8Array): TextFile {
  const lossy = file.encoding !== 'UTF-8' || file.text.includes('\ufffd');
  if (lossy && !sameBytes(encodeTextFile(file), bytes)) {
    throw new Error(
      `${path} holds bytes that are not valid ${file.encoding}, which an edit would lose.`,
    );
  }
  return file;
}

/** The first line ending at or after `from`, else the file's first. */
export function lineEnding(text: string, from = 0): string {
  const ending = /\r\n?|\n/g;
  ending.lastIndex = from;
  return (ending.exec(text) ?? ending.exec(text))?.[0] ?? '\n';
}

export const withLineEnding = (text: string, ending: string): string =>
  text.replace(/\r\n?|\n/g, ending);

async function syntaxProblem(extension: string, text: string): Promise<string | undefined> {
  if (extension !== 'json') return (await import('./yaml')).yamlProblem(text);
  try {
    JSON.parse(text);
    return undefined;
  } catch (error) {
    return messageOf(error).replace(/\s+/g, ' ');
  }
}

/** The bytes of `file` with new text. Throws if that turns valid JSON or YAML into invalid. */
export async function saveEdit(path: string, file: TextFile, text: string): Promise<Uint8Array> {
  const extension = extensionOf(path);
  if (['json', 'yaml', 'yml'].includes(extension)) {
    const problem = await syntaxProblem(extension, text);
    if (problem && !(await syntaxProblem(extension, file.text))) {
      const language = extension === 'json' ? 'JSON' : 'YAML';
      throw new Error(
        `That would make ${path} invalid ${language} (${problem}), so it is unchanged. Mind the quotes, commas and indents.`,
      );
    }
  }
  return encodeTextFile({ ...file, text });
}

/** An editor gives back one kind of line ending. Lines around the edited stretch keep their own. */
export function keepLineEndings(original: string, edited: string): string {
  const split = (text: string) => text.split(/(?<=\n|\r(?!\n))/);
  const [old, now] = [split(original), split(withLineEnding(edited, '\n'))];
  const same = (at: number) => withLineEnding(old.at(at) ?? '', '\n') === now.at(at);
  const shorter = Math.min(old.length, now.length);
  let [head, tail] = [0, 0];
  while (head < shorter && same(head)) head++;
  while (head + tail < shorter && same(-1 - tail)) tail++;
  const start = old.slice(0, head).join('');
  const middle = now.slice(head, now.length - tail).join('');
  return (
    start +
    withLineEnding(middle, lineEnding(original, start.length)) +
    old.slice(old.length - tail).join('')
  );
}
