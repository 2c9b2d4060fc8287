import type { FileInfo } from '../../core/files';
import type { TextReader } from '../documents/texts';
import { PassageIndex } from './passage-index';

/** Indexing gives way this often, so that a read or an edit never waits for it. */
const SLICE_MS = 40;

/** An index that catches up with the files, in one folder or all, whenever it is asked for. */
export function liveIndex(read: TextReader) {
  let index = new PassageIndex();
  let current: { entries: readonly FileInfo[]; scopes: Set<string> } | undefined;
  let queue: Promise<unknown> = Promise.resolve();

  async function update(
    entries: readonly FileInfo[],
    scope: string,
    wanted: (file: FileInfo) => boolean,
  ) {
    if (current?.entries !== entries) {
      index.retain(new Map(entries.map(({ path, version }) => [path, version])));
      if (index.mostlyRemoved) index = new PassageIndex();
      current = { entries, scopes: new Set() };
    }
    if (current.scopes.has(scope)) return index;
    const stale = entries.filter(
      (file) => file.kind === 'file' && !index.has(file.path) && wanted(file),
    );
    let sliceStart = performance.now();
    for await (const batch of read(stale)) {
      for (const reading of batch) {
        index.add(reading.file, 'document' in reading ? reading.document : undefined);
        if (performance.now() - sliceStart < SLICE_MS) continue;
        await new Promise((resolve) => setTimeout(resolve));
        sliceStart = performance.now();
      }
    }
    current.scopes.add(scope);
    return index;
  }

  return (...request: Parameters<typeof update>): Promise<PassageIndex> => {
    const updated = queue.then(() => update(...request));
    queue = updated.catch(() => undefined);
    return updated;
  };
}
