import { sha256 } from '../../../core/bytes';
import { nameOf } from '../../../core/path';
import { isBinary } from '../../../formats/file-kind';
import type { Guide } from '../guide';
import type { Trait } from '../traits';

/** The sets of files with the same bytes. In each the shortest name, likeliest the original, is first. */
async function identicalFiles(guide: Guide, paths: string[]): Promise<string[][]> {
  const wanted = new Set(paths);
  const files = guide.entries
    .filter(({ path, size }) => size > 0 && wanted.has(path))
    .sort((a, b) => a.path.length - b.path.length);
  const sizes = new Map<number, number>();
  for (const { size } of files) sizes.set(size, (sizes.get(size) ?? 0) + 1);
  const sets = new Map<string, string[]>();
  for (const { path } of files.filter(({ size }) => sizes.get(size) !== 1)) {
    const bytes = await guide.session.workspace.files.read(path).catch(() => undefined);
    if (!bytes) continue;
    const digest = await sha256(bytes.slice());
    sets.set(digest, [...(sets.get(digest) ?? []), path]);
  }
  return [...sets.values()].filter((set) => set.length > 1);
}

/** The files whose names no other file holds. It looks at the source, since a page's text leaves out its links. */
async function unusedFiles(guide: Guide, paths: string[]): Promise<string[] | undefined> {
  const { readTextFile } = await import('../../../formats/text');
  let unused = paths;
  for (const path of guide.paths.filter((each) => !isBinary(each))) {
    guide.signal.throwIfAborted();
    const bytes = await guide.session.workspace.files.read(path).catch(() => undefined);
    // What a file that may not be read refers to is not known.
    if (!bytes) return undefined;
    const text = readTextFile(bytes)?.text.toLowerCase() ?? '';
    const names = (each: string) =>
      [nameOf(each), encodeURI(nameOf(each))].map((name) => name.toLowerCase());
    unused = unused.filter(
      (each) => each === path || !names(each).some((name) => text.includes(name)),
    );
  }
  return unused;
}

/** Those of the files that have the trait, if it is one that files can be checked for. */
export async function withTrait(guide: Guide, trait: Trait | undefined, paths: string[]) {
  if (trait === 'empty') {
    const empty = new Set(guide.entries.filter(({ size }) => size === 0).map(({ path }) => path));
    return { paths: paths.filter((path) => empty.has(path)), condition: 'with nothing in them' };
  }
  if (trait === 'duplicate') {
    const sets = await identicalFiles(guide, paths);
    const originals = new Map(
      sets.flatMap(([first = '', ...copies]) => copies.map((copy) => [copy, first])),
    );
    return {
      paths: [...originals.keys()],
      condition: 'with the same content as another',
      originals,
    };
  }
  const unused =
    trait === 'unused' && paths.length < guide.paths.length && (await unusedFiles(guide, paths));
  return unused ? { paths: unused, condition: 'that no other file names' } : undefined;
}
