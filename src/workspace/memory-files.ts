import type { FileInfo, Files, Operation } from '../core/files';
import { cleanPath } from '../core/path';
import { applySteps, byPath } from './draft';
import { fileAt } from './file-at';
import { changesOf, plan } from './plan';

/** Files that last as long as the program. A path that ends in a slash is an empty folder. */
export function memoryFiles(initial: Record<string, Uint8Array>): Files {
  const tree = new Map<string, FileInfo>();
  const contents: Uint8Array[] = [];
  let sorted: FileInfo[] | undefined;

  function apply(operations: readonly Operation[]) {
    const steps = plan(tree, operations, (data) => String(contents.push(new Uint8Array(data)) - 1));
    applySteps(tree, steps);
    sorted = undefined;
    return changesOf(steps);
  }

  apply(
    Object.entries(initial).map(([path, data]) =>
      path.endsWith('/') ? { kind: 'mkdir', path } : { kind: 'create', path, data },
    ),
  );

  const files: Files = {
    list: async () => (sorted ??= [...tree.values()].sort(byPath)),
    stat: async (path) => tree.get(cleanPath(path)),
    read: async (path) =>
      new Uint8Array(contents[Number((await fileAt(files, path)).version)] ?? []),
    apply: async (operations) => apply(operations),
  };
  return files;
}
