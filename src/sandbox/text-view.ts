import { isBinary, isPackedDocument } from '../formats/file-kind';
import { readTextFile } from '../formats/text';
import { lineEnding, openForEdit, saveEdit, withLineEnding } from '../formats/text-edit';

/** Sandboxed code sees every text file as plain UTF-8, however it is stored. */
export function asUtf8(path: string, bytes: Uint8Array): Uint8Array {
  const file = isBinary(path) || isPackedDocument(path) ? undefined : readTextFile(bytes);
  return file && (file.bom || file.encoding !== 'UTF-8')
    ? new TextEncoder().encode(file.text)
    : bytes;
}

/** Puts changed text back under the rules of any edit: same encoding, no corrupted document, no broken JSON. */
export async function asStored(
  path: string,
  before: Uint8Array,
  after: Uint8Array,
  appended: boolean,
) {
  const written = readTextFile(after);
  if (written?.encoding !== 'UTF-8' && !appended) return after;
  const file = openForEdit(path, before);
  if (written?.encoding !== 'UTF-8') throw new Error(`What was added to ${path} is not text.`);
  const added = () => withLineEnding(written.text.slice(file.text.length), lineEnding(file.text));
  return saveEdit(path, file, appended ? file.text + added() : written.text);
}
