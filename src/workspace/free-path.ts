import { folderOf, joinPath, nameOf } from '../core/path';
import type { Draft } from './draft';

/** The path or, where a part of it is taken, one like `notes (2).md`. */
export function freePath(draft: Draft, path: string, sharesFolder = false): string {
  const folder = folderOf(path) && freePath(draft, folderOf(path), true);
  for (let copy = 1; ; copy++) {
    const name = copy > 1 ? nameOf(path).replace(/(?<=.)\.[^.]*$|$/, ` (${copy})$&`) : nameOf(path);
    const there = draft.get(joinPath(folder, name));
    if (!there || (sharesFolder && there.kind === 'folder')) return joinPath(folder, name);
  }
}
