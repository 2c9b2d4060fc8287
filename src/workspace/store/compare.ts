import type { Change, FileInfo } from '../../core/files';
import type { Comparison } from '../../core/library';
import { fileLimits } from '../../core/limits';
import { formatBytes } from '../../core/wording';
import { diffText } from '../../formats/diff';
import { isBinary, isPackedDocument } from '../../formats/file-kind';
import { readTextFile } from '../../formats/text';
import type { Step } from '../draft';

const SHOWN = { lines: 1000, characters: 1000 };

/** How one of the steps' changes reads. */
export async function compare(
  steps: readonly Step[],
  { kind, path, from }: Change,
  read: (file: FileInfo) => Promise<Uint8Array>,
): Promise<Comparison> {
  const at = (wanted: string) => steps.find((step) => step.path === wanted);
  const before = kind === 'created' ? undefined : at(from ?? path)?.before;
  const after = kind === 'deleted' ? undefined : at(path)?.after;
  const sides = [before, after].filter((side) => side !== undefined);
  if (sides.some((side) => side.kind === 'folder')) return { summary: 'An empty folder' };
  if (before?.version === after?.version) return { summary: 'The content is the same' };
  const summary = sides.map(({ size }) => formatBytes(size)).join(' → ');
  if (
    isBinary(path) ||
    isPackedDocument(path) ||
    sides.some(({ size }) => size > fileLimits.editorBytes)
  ) {
    return { summary };
  }
  const textOf = async (side?: FileInfo) => (side ? readTextFile(await read(side))?.text : '');
  const [old, now] = [await textOf(before), await textOf(after)];
  if (old === undefined || now === undefined) return { summary };
  const diff = diffText(old, now);
  const lines = diff.lines
    .slice(0, SHOWN.lines)
    .map((line) =>
      line.text.length > SHOWN.characters
        ? { ...line, text: `${line.text.slice(0, SHOWN.characters)}…` }
        : line,
    );
  if (diff.lines.length > SHOWN.lines) lines.push({ kind: 'gap', text: 'The rest is not shown' });
  return { summary, diff: { ...diff, lines } };
}
