import { folderOf, joinPath, nameOf } from '../../core/path';
import { isClutter } from '../../formats/file-kind';

type Folder = FileSystemDirectoryHandle;

const hasName = (error: unknown, name: string) => (error as Error).name === name;

/** Every file and folder below the handle. A folder has no File. */
export async function walk(
  handle: Folder,
  folder: string,
  signal: AbortSignal,
  found = new Map<string, File | undefined>(),
) {
  found.set(folder, undefined);
  for await (const child of handle.values()) {
    signal.throwIfAborted();
    const path = joinPath(folder, child.name.normalize('NFC'));
    // A backslash would be read as a folder, and the file written back somewhere else.
    if (isClutter(path) || /[\\\p{Cc}]/u.test(child.name)) continue;
    if (child.kind === 'directory') await walk(child, path, signal, found);
    else found.set(path, await child.getFile());
  }
  return found;
}

/** The disk may spell a name with combining accents, where the workspace composes them. */
async function nameOnDisk(folder: Folder, name: string): Promise<string> {
  if (name === name.normalize('NFD')) return name;
  for await (const other of folder.keys()) if (other.normalize('NFC') === name) return other;
  return name;
}

export async function folderAt(root: Folder, path: string, create = false): Promise<Folder> {
  if (!path) return root;
  const parent = await folderAt(root, folderOf(path), create);
  return parent.getDirectoryHandle(await nameOnDisk(parent, nameOf(path)), { create });
}

async function fileAt(root: Folder, path: string, create = false) {
  const folder = await folderAt(root, folderOf(path), create);
  return folder.getFileHandle(await nameOnDisk(folder, nameOf(path)), { create });
}

/** Undefined if nothing is there, and 'other' if a folder stands for a file or a file for a folder. */
export async function readFile(
  root: Folder,
  path: string,
): Promise<Uint8Array | 'other' | undefined> {
  try {
    return new Uint8Array(await (await (await fileAt(root, path)).getFile()).arrayBuffer());
  } catch (error) {
    if (hasName(error, 'NotFoundError')) return undefined;
    if (hasName(error, 'TypeMismatchError')) return 'other';
    throw error;
  }
}

/** The browser writes beside the file and swaps on close, so a failure leaves the old content. */
export async function writeFile(
  root: Folder,
  path: string,
  data: Uint8Array<ArrayBuffer>,
): Promise<void> {
  const stream = await (await fileAt(root, path, true)).createWritable();
  await stream.write(data);
  await stream.close();
}

/** A folder that still holds something stays. */
export async function remove(root: Folder, path: string): Promise<void> {
  try {
    const folder = await folderAt(root, folderOf(path));
    await folder.removeEntry(await nameOnDisk(folder, nameOf(path)));
  } catch (error) {
    if (!hasName(error, 'NotFoundError') && !hasName(error, 'InvalidModificationError'))
      throw error;
  }
}
