import { sameBytes } from '../../core/bytes';
import { messageOf } from '../../core/failure';
import type { FileInfo } from '../../core/files';
import type { Step } from '../draft';
import type { LinkRecord } from '../store/records';
import type { Store } from '../store/store';
import { folderAt, readFile, remove, writeFile } from './disk';
import { baseOf } from './staged';

const relative = ({ root }: LinkRecord, path: string) => path.slice(root.length + 1);

/** Bytes are compared, since a file's date and size can survive a change. */
export async function isConflict(
  store: Store,
  link: LinkRecord,
  { path, before, after }: Step,
): Promise<boolean> {
  const onDisk = await readFile(link.handle, relative(link, path));
  const holds = async (side?: FileInfo) => {
    if (side?.kind !== 'file') return onDisk === (side ? 'other' : undefined);
    return onDisk instanceof Uint8Array && sameBytes(onDisk, await store.content(side));
  };
  return !(await holds(before)) && !(await holds(after));
}

/** Writes each step unless the disk changed there, and gives the paths of those that it left. */
export async function push(store: Store, link: LinkRecord, steps: Step[]): Promise<string[]> {
  const base = baseOf(link);
  const conflicts: string[] = [];
  const written = steps.filter(({ after }) => after);
  const removed = steps
    .filter(({ before, after }) => before && before.kind !== after?.kind)
    .reverse();
  // Removals come last, so that a moved file is never nowhere, unless they make way for a write.
  // On most disks a name that differs only in case is the same name.
  const names = new Set(written.map(({ path }) => path.toLowerCase()));
  const makesWay = ({ path }: Step) =>
    path
      .toLowerCase()
      .split('/')
      .some((_, at, parts) => names.has(parts.slice(0, at + 1).join('/')));
  const removal = ({ path, before }: Step): Step => ({ path, before });
  const order = [
    ...removed.filter(makesWay).map(removal),
    ...written,
    ...removed.filter((step) => !makesWay(step)).map(removal),
  ];

  let current = link.root;
  try {
    for (const { path, after } of order) {
      current = path;
      const place = relative(link, path);
      if (await isConflict(store, link, { path, before: base.get(path), after })) {
        conflicts.push(path);
        continue;
      }
      if (after?.kind === 'file') await writeFile(link.handle, place, await store.content(after));
      else if (after) await folderAt(link.handle, place, true);
      else await remove(link.handle, place);
      if (after) base.set(path, after);
      else base.delete(path);
    }
  } catch (cause) {
    throw new Error(
      `${current} could not be written to disk, and is still staged: ${messageOf(cause)}`,
      { cause },
    );
  } finally {
    await store.write((write) =>
      write.put('links', link.root, { ...link, base: [...base.values()] }),
    );
  }
  return [...new Set(conflicts)];
}
