import { messageOf } from '../../core/failure';
import type { Files } from '../../core/files';
import { fileLimits } from '../../core/limits';
import { cleanPath, isWithin } from '../../core/path';
import type { Documents, Replaced } from '../../core/workspace';
import { missingPath } from '../../formats/missing-path';
import { fileAt } from '../file-at';
import { liveIndex } from '../search/live-index';
import { batches, textReader, type TextSource } from './texts';

type Readable = Omit<Files, 'apply'>;

const oneByOne = (files: Readable): TextSource => ({
  readAll: (wanted) =>
    Promise.all(
      wanted.map(({ path }) => files.read(path).catch((error) => new Error(messageOf(error)))),
    ),
});

export function createDocuments(files: Readable, source = oneByOne(files)): Documents {
  const read = textReader(source);
  const index = liveIndex(read);

  async function scope(raw = '') {
    const [path, entries] = [cleanPath(raw), await files.list()];
    if (path && !(await files.stat(path))) throw missingPath(path, entries);
    return { path, entries };
  }

  return {
    async text(path) {
      for await (const [reading] of read([await fileAt(files, path)])) {
        if (reading && 'reason' in reading) throw new Error(reading.reason);
        if (reading) return reading.document;
      }
      throw new Error(`${path} could not be read.`);
    },
    async grep(query) {
      const [{ path, entries }, { grep }] = await Promise.all([
        scope(query.path),
        import('./grep'),
      ]);
      const inside = entries.filter((entry) => entry.kind === 'file' && isWithin(entry.path, path));
      return grep(inside, read, { ...query, path });
    },
    async search(query, { path: raw, limit }) {
      const { path, entries } = await scope(raw);
      const built = await index(entries, path, (file) =>
        file.size <= fileLimits.indexedBytes ? isWithin(file.path, path) : file.path === path,
      );
      return built.search(query, path, limit);
    },
    async replaced(wanted, replacement) {
      const { replaced } = await import('./revise');
      const outcomes: Replaced[] = [];
      for (const batch of batches(wanted)) {
        const contents = await source.readAll(batch);
        for (const [index, file] of batch.entries()) {
          const bytes = contents[index];
          if (!(bytes instanceof Uint8Array)) throw bytes;
          outcomes.push(await replaced(file, bytes, replacement));
        }
      }
      return outcomes;
    },
    rewritten: async (path, ...rest) =>
      (await import('./revise')).rewritten(path, await files.read(path), ...rest),
  };
}
