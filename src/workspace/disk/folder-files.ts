import { lstatSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { FileInfo, Files } from '../../core/files';
import { checkFileSize } from '../../core/limits';
import { cleanPath, folderOf, joinPath, nameOf } from '../../core/path';
import { byPath, folderInfo } from '../draft';
import { fileAt } from '../file-at';
import { changesOf, plan } from '../plan';
import { writeSteps } from './write-steps';

/** Undefined for a link, a device, and anything that is gone or out of reach. */
function describe(place: string, path: string): FileInfo | undefined {
  // A repository's own records are not the user's documents, and one edit can ruin them.
  if (nameOf(path) === '.git') return undefined;
  try {
    const stats = lstatSync(place);
    const { size, ino, mtimeMs: modified, ctimeMs } = stats;
    if (stats.isDirectory()) return folderInfo(path, modified);
    if (!stats.isFile()) return undefined;
    return { path, kind: 'file', size, modified, version: `${ino}-${size}-${modified}-${ctimeMs}` };
  } catch {
    return undefined;
  }
}

function namesIn(place: string): string[] {
  try {
    return readdirSync(place);
  } catch {
    return [];
  }
}

/** A folder on disk. Links are left out altogether, so none is ever followed. There is no journal. */
export function folderFiles(folder: string): Files {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    throw new Error(`${folder} is not a folder.`);
  }
  const root = realpathSync(folder);

  /** A name may be spelt on disk with combining accents, as macOS writes them. */
  function locate(path: string): string {
    if (!path) return root;
    const [parent, name] = [locate(folderOf(path)), nameOf(path)];
    if (name === name.normalize('NFD')) return join(parent, name);
    return join(parent, namesIn(parent).find((other) => other.normalize('NFC') === name) ?? name);
  }

  function walk(place: string, folder: string, tree: Map<string, FileInfo>) {
    for (const name of namesIn(place)) {
      const info = describe(join(place, name), joinPath(folder, name.normalize('NFC')));
      if (info) tree.set(info.path, info);
      if (info?.kind === 'folder') walk(join(place, name), info.path, tree);
    }
    return tree;
  }

  const stat = (path: string): FileInfo | undefined =>
    path && (!folderOf(path) || stat(folderOf(path))?.kind === 'folder')
      ? describe(locate(path), path)
      : undefined;

  const files: Files = {
    list: async () => [...walk(root, '', new Map()).values()].sort(byPath),
    stat: async (path) => stat(cleanPath(path)),
    async read(raw) {
      const { path, size } = await fileAt(files, raw);
      checkFileSize(path, size);
      const { buffer, byteOffset, length } = readFileSync(locate(path));
      return new Uint8Array(buffer.slice(byteOffset, byteOffset + length));
    },
    async apply(operations) {
      const tree = walk(root, '', new Map());
      const sources = new Map<string, Uint8Array | string>();
      for (const { version, path } of tree.values()) sources.set(version, path);
      const steps = plan(tree, operations, (data) => {
        const version = `new ${sources.size}`;
        sources.set(version, data);
        return version;
      });
      if (steps.length) writeSteps(steps, sources, locate);
      return changesOf(steps);
    },
  };
  return files;
}
