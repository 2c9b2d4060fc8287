import { nameOf } from '../../core/path';
import type { Guide } from './guide';

/** The sets of files with the same bytes. In each the shortest name, likeliest the original, is first. */
export async function identicalFiles(guide: Guide, paths: string[]): Promise<string[][]> {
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
    const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', bytes.slice())).join();
    sets.set(digest, [...(sets.get(digest) ?? []), path]);
  }
  return [...sets.values()].filter((set) => set.length > 1);
}

/** The files whose names no other file's text holds. */
export async function unusedFiles(guide: Guide, paths: string[]): Promise<string[]> {
  const unused: string[] = [];
  for (const path of paths) {
    guide.signal.throwIfAborted();
    const { files } = await guide.session.workspace.documents.grep({
      pattern: nameOf(path),
      literal: true,
      ignoreCase: true,
      limit: 1,
    });
    if (files.every((file) => file.path === path)) unused.push(path);
  }
  return unused;
}

export function emptyFiles({ entries }: Guide, paths: string[]): string[] {
  const empty = new Set(entries.filter(({ size }) => size === 0).map(({ path }) => path));
  return paths.filter((path) => empty.has(path));
}
