import { checkImportSize } from '../../core/limits';
import { cleanPath, folderOf, isWithin } from '../../core/path';
import { sum } from '../../core/sum';
import { missingPath } from '../../formats/missing-path';
import type { Store } from '../store/store';

/** It writes nothing, so it works with storage full. */
export async function exportPath(store: Store, raw: string): Promise<Blob> {
  const [path, all] = [cleanPath(raw), await store.list()];
  const entries = all.filter((entry) => isWithin(entry.path, path));
  if (path && !entries.length) throw missingPath(path, all);
  const files = entries.filter(({ kind }) => kind === 'file');
  if (files[0]?.path === path) return new Blob(await store.parts(files));

  checkImportSize(
    files.length,
    sum(files, ({ size }) => size),
  );
  const [{ zipFiles }, contents] = await Promise.all([
    import('../../formats/zip'),
    store.contents(files),
  ]);
  const start = folderOf(path) ? folderOf(path).length + 1 : 0;
  const parents = new Set(entries.map((entry) => folderOf(entry.path)));
  const empty = entries.filter((entry) => entry.kind === 'folder' && !parents.has(entry.path));
  const named = [
    ...files.map((file, index) => [file.path.slice(start), contents[index]]),
    ...empty.map((folder) => [`${folder.path.slice(start)}/`, new Uint8Array()]),
  ];
  return new Blob([zipFiles(Object.fromEntries(named))]);
}
