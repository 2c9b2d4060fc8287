import type { Files } from '../../core/files';
import { cleanPath } from '../../core/path';
import type { DocumentText } from '../../core/workspace';
import type { TextSource } from '../documents/texts';
import { fileAt } from '../file-at';
import { plan } from '../plan';
import { commitTurn } from './journal';
import { Packer } from './packs';
import type { Store } from './store';

export function storedFiles(store: Store): Files {
  const files: Files = {
    list: () => store.list(),
    stat: async (path) => (await store.tree()).get(cleanPath(path)),
    read: async (path) => store.content(await fileAt(files, path)),
    apply: (operations, turn) =>
      store.write((write) => {
        const packer = new Packer();
        const steps = plan(write.tree, operations, packer.add);
        const used = new Set(steps.map(({ after }) => after?.version));
        for (const [key, pack] of packer.take(used)) write.put('packs', key, pack);
        return commitTurn(write, steps, turn);
      }),
  };
  return files;
}

export const storedTexts = (store: Store): TextSource => ({
  readAll: (files) => store.contents(files),
  extracted: {
    get: (version) => store.database.get('texts', version) as Promise<DocumentText | undefined>,
    // It is only a cache, so full storage must not stop the reading.
    put: async (version, text) =>
      void (await store.database.put('texts', text, version).catch(() => undefined)),
  },
});
