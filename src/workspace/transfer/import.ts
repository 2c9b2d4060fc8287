import { sameBytes } from '../../core/bytes';
import { messageOf } from '../../core/failure';
import type { Imported } from '../../core/library';
import { checkImportSize, fileLimits } from '../../core/limits';
import { cleanPath, extensionOf, joinPath } from '../../core/path';
import { sum } from '../../core/sum';
import { isClutter } from '../../formats/file-kind';
import { Draft, folderInfo } from '../draft';
import { freePath } from '../free-path';
import type { Store } from '../store/store';
import type { Gathered } from './gather';
import { incoming, stash, type Incoming, type Job } from './stash';

const tidy = (path: string) => cleanPath(path.replace(/\p{Cc}/gu, ' '));

/** A zip's files go in a folder with its name, unless they already share one. */
async function unpack(path: string, zip: File, room: number): Promise<Incoming[]> {
  try {
    checkImportSize(1, zip.size);
    const { unzipFiles } = await import('../../formats/zip');
    const files = Object.entries(
      unzipFiles(new Uint8Array(await zip.arrayBuffer()), { maxBytes: room }),
    );
    const tops = new Set(files.map(([name]) => name.slice(0, name.indexOf('/') + 1)));
    const folder = tops.size === 1 && !tops.has('') ? '' : path.slice(0, -'.zip'.length);
    return files.map(([name, data]) => ({
      path: tidy(joinPath(folder, name)),
      size: data.length,
      modified: zip.lastModified,
      read: async () => data,
    }));
  } catch (cause) {
    throw new Error(`${path}: ${messageOf(cause)}`, { cause });
  }
}

/** Nothing is replaced: a file whose name is taken comes in under a numbered one. */
export async function importFiles(
  store: Store,
  picked: readonly Gathered[],
  job: Job,
): Promise<Imported> {
  const [groups, folders]: [Incoming[][], string[]] = [[], []];
  let room = fileLimits.importBytes;
  for (const { path: raw, file, early } of picked) {
    const path = tidy(raw);
    if (!file) folders.push(path);
    // A zip that came inside a folder is one of that folder's files.
    else if (extensionOf(path) !== 'zip' || path.includes('/'))
      groups.push([incoming(path, file, early)]);
    else {
      job.signal.throwIfAborted();
      const files = await unpack(path, file, room);
      room -= sum(files, ({ size }) => size);
      groups.push(files);
    }
  }

  const tree = await store.tree();
  const wanted = groups.flat().filter(({ path }) => path && !isClutter(path));
  const unlessThere = (file: Incoming): Incoming => {
    const there = tree.get(file.path);
    if (there?.kind !== 'file' || there.size !== file.size) return file;
    const read = async () => {
      const data = await file.read();
      return data && sameBytes(data, await store.content(there)) ? undefined : data;
    };
    return { ...file, read };
  };

  return stash(store, wanted.map(unlessThere), job, (write, stored) => {
    const draft = new Draft(write.tree);
    const renamed: string[] = [];
    for (const info of stored) {
      const path =
        draft.get(info.path) || draft.blocker(info.path) ? freePath(draft, info.path) : info.path;
      if (path !== info.path) renamed.push(path);
      draft.put({ ...info, path });
    }
    for (const path of folders) {
      if (path && !isClutter(path) && !draft.get(path) && !draft.blocker(path))
        draft.put(folderInfo(path));
    }
    write.commit(draft.steps());
    return { added: stored.length, same: wanted.length - stored.length, renamed };
  });
}
