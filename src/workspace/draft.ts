import type { FileInfo } from '../core/files';
import { folderOf, isWithin } from '../core/path';

export type Tree = ReadonlyMap<string, FileInfo>;

/** What one path held before and after a change. */
export interface Step {
  path: string;
  before?: FileInfo;
  after?: FileInfo;
  /** Where `after` was before the change, if it was elsewhere. */
  from?: string;
}

export const byPath = (a: { path: string }, b: { path: string }): number =>
  a.path < b.path ? -1 : a.path > b.path ? 1 : 0;

export const isSame = (a: FileInfo | undefined, b: FileInfo | undefined): boolean =>
  a?.kind === b?.kind && a?.version === b?.version;

export const folderInfo = (path: string, modified = Date.now()): FileInfo => ({
  path,
  kind: 'folder',
  size: 0,
  modified,
  version: '',
});

export function applySteps(tree: Map<string, FileInfo>, steps: readonly Step[]): void {
  for (const { path, after } of steps) {
    if (after) tree.set(path, after);
    else tree.delete(path);
  }
}

/** Changes laid over a tree, which stays as it is until they are all known to be valid. */
export class Draft {
  #placed = new Map<string, { info: FileInfo; origin?: string } | undefined>();

  constructor(private readonly tree: Tree) {}

  get(path: string): FileInfo | undefined {
    return this.#placed.has(path) ? this.#placed.get(path)?.info : this.tree.get(path);
  }

  /** Where what is now at `path` was in the tree. Undefined if it is new. */
  origin(path: string): string | undefined {
    if (this.#placed.has(path)) return this.#placed.get(path)?.origin;
    return this.tree.has(path) ? path : undefined;
  }

  /** The file, or the folder and all in it, parents first. */
  within(path: string): FileInfo[] {
    const top = this.get(path);
    if (top?.kind === 'file') return [top];
    const found = new Set<string>();
    for (const paths of [this.tree.keys(), this.#placed.keys()]) {
      for (const other of paths) if (isWithin(other, path)) found.add(other);
    }
    return [...found].flatMap((other) => this.get(other) ?? []).sort(byPath);
  }

  /** The file that stands where one of the path's folders would have to be. */
  blocker(path: string): FileInfo | undefined {
    for (let folder = folderOf(path); folder; folder = folderOf(folder)) {
      const found = this.get(folder);
      if (found) return found.kind === 'file' ? found : undefined;
    }
    return undefined;
  }

  put(info: FileInfo, origin?: string): void {
    const blocker = this.blocker(info.path);
    if (blocker) throw new Error(`${blocker.path} is a file, so nothing can go inside it.`);
    for (let at = folderOf(info.path); at && !this.get(at); at = folderOf(at)) {
      this.#placed.set(at, { info: folderInfo(at) });
    }
    this.#placed.set(info.path, { info, origin });
  }

  remove(path: string): void {
    this.#placed.set(path, undefined);
  }

  steps(): Step[] {
    return [...this.#placed]
      .map(([path, placed]) => ({
        path,
        before: this.tree.get(path),
        after: placed?.info,
        from: placed?.origin === path ? undefined : placed?.origin,
      }))
      .filter(({ before, after }) => !isSame(before, after))
      .sort(byPath);
  }
}
