import type { Picked } from '../../core/library';
import { checkImportSize } from '../../core/limits';
import type { Job } from './stash';

const READ_AHEAD = { fileBytes: 100_000, bytes: 128_000_000 };

export interface Gathered extends Picked {
  /** Its content, if that has been read ahead. */
  early?: Promise<Uint8Array | undefined>;
}

/**
 * Takes in all that was picked. The page waits for the disk as it hands over each file, so small
 * files are read meanwhile, and a chunk at a time, since each read costs more than its bytes.
 */
export async function gather(
  next: () => Promise<Picked[]>,
  { signal, onProgress }: Job,
): Promise<Gathered[]> {
  const all: Gathered[] = [];
  let [files, room] = [0, READ_AHEAD.bytes];
  for (let chunk: Gathered[]; (chunk = await next()).length;) {
    signal.throwIfAborted();
    all.push(...chunk);
    files += chunk.filter(({ file }) => file).length;
    checkImportSize(files, 0);
    onProgress(files, 0);
    if (room <= 0) continue;

    const small = chunk.filter(({ file }) => file && file.size < READ_AHEAD.fileBytes);
    const joined = new Blob(small.flatMap(({ file }) => file ?? []));
    room -= joined.size;
    // If this fails, each file is read again by itself, which finds the one at fault.
    const reading = joined.arrayBuffer().catch(() => undefined);
    let end = 0;
    for (const item of small) {
      const [start, size] = [end, item.file?.size ?? 0];
      end += size;
      item.early = reading.then((buffer) =>
        buffer?.byteLength === end ? new Uint8Array(buffer, start, size) : undefined,
      );
    }
  }
  return all;
}
