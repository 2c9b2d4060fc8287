import type { FileInfo } from '../../core/files';
import type { OnProgress } from '../../core/library';
import { checkFileSize, checkImportSize } from '../../core/limits';
import { sum } from '../../core/sum';
import { Packer } from '../store/packs';
import type { Store, Write } from '../store/store';

const BATCH = { files: 1000, bytes: 32_000_000 };
/** An import that has stored nothing for this long died with its tab. */
const ABANDONED_MS = 10 * 60_000;

export interface Incoming {
  path: string;
  size: number;
  modified: number;
  /** Undefined leaves the file out. */
  read(): Promise<Uint8Array | undefined>;
}

export interface Job {
  signal: AbortSignal;
  onProgress: OnProgress;
}

export const incoming = (
  path: string,
  file: File,
  early?: Promise<Uint8Array | undefined>,
): Incoming => ({
  path,
  size: file.size,
  modified: file.lastModified,
  async read() {
    try {
      return (await early) ?? new Uint8Array(await file.arrayBuffer());
    } catch (cause) {
      throw new Error(`${path} could not be read. It may have been moved or changed.`, { cause });
    }
  },
});

function checkLimits(files: readonly Incoming[]): void {
  for (const { path, size } of files) checkFileSize(path, size);
  checkImportSize(
    files.length,
    sum(files, ({ size }) => size),
  );
}

function discard(write: Write, id: string) {
  write.delete('packs', IDBKeyRange.bound(`${id}-`, `${id}.`));
  write.delete('state', ['import', id]);
}

export async function discardAbandoned(store: Store): Promise<void> {
  const marks = (await store.database.getAll('state', IDBKeyRange.lowerBound(['import']))) as {
    id: string;
    at: number;
  }[];
  for (const { id, at } of marks) {
    if (Date.now() - at > ABANDONED_MS)
      await store.write((write) => discard(write, id), { quiet: true });
  }
}

/**
 * Stores contents in batches, where nothing refers to them yet, and then lets `finish` put them in
 * the tree in one transaction. So memory stays flat, and a failure or a cancel leaves nothing.
 */
export async function stash<Result>(
  store: Store,
  files: readonly Incoming[],
  { signal, onProgress }: Job,
  finish: (write: Write, stored: FileInfo[]) => Result | Promise<Result>,
): Promise<Result> {
  checkLimits(files);
  const packer = new Packer();
  const mark = ['import', packer.id];
  const stored: FileInfo[] = [];
  let marked = false;

  async function flush(write: Write) {
    signal.throwIfAborted();
    if (marked && !(await write.get('state', mark)))
      throw new Error('The import stalled. Try again.');
    for (const [key, pack] of packer.take()) write.put('packs', key, pack);
  }

  try {
    for (let start = 0; start < files.length;) {
      onProgress(start, files.length);
      let end = start;
      for (
        let bytes = 0;
        end < files.length && end - start < BATCH.files && bytes < BATCH.bytes;
        end++
      ) {
        bytes += files[end]?.size ?? 0;
      }
      const batch = files.slice(start, end);
      const contents = await Promise.all(batch.map((file) => file.read()));
      for (const [index, { path, modified }] of batch.entries()) {
        const data = contents[index];
        if (data)
          stored.push({
            path,
            kind: 'file',
            size: data.length,
            modified,
            version: packer.add(data),
          });
      }
      start = end;
      if (start === files.length) break;
      const keep = async (write: Write) => {
        await flush(write);
        write.put('state', mark, { id: packer.id, at: Date.now() });
      };
      await store.write(keep, { quiet: true });
      marked = true;
    }
    onProgress(files.length, files.length);
    return await store.write(async (write) => {
      await flush(write);
      write.delete('state', mark);
      return finish(write, stored);
    });
  } catch (error) {
    if (marked) await store.write((write) => discard(write, packer.id), { quiet: true });
    throw error;
  }
}
