import type { FileInfo } from '../../core/files';
import { pacer } from '../../core/pace';
import { oneAtATime } from '../../core/queue';
import type { TextReader } from '../documents/texts';
import { PassageIndex } from './passage-index';

/** An index that catches up with the files, in one folder or all, whenever it is asked for. */
export function liveIndex(read: TextReader) {
  let index = new PassageIndex();
  let current: { entries: readonly FileInfo[]; scopes: Set<string> } | undefined;
  const inTurn = oneAtATime();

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
    // A read or an edit must never wait for the indexing.
    const giveWay = pacer();
    for await (const batch of read(stale)) {
      for (const reading of batch) {
        await index.add(
          reading.file,
          'document' in reading ? reading.document : undefined,
          giveWay,
        );
      }
    }
    current.scopes.add(scope);
    return index;
  }

  return (...request: Parameters<typeof update>) => inTurn(() => update(...request));
}
