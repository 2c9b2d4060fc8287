import type { Files } from '../core/files';
import type { Library, OnProgress } from '../core/library';

import { cleanPath } from '../core/path';
import type { Documents } from '../core/workspace';
import { checkWritable } from '../formats/file-kind';
import { encodeTextFile } from '../formats/text';
import { keepLineEndings, openForEdit } from '../formats/text-edit';
import { createDocuments } from './documents/documents';
import { viewsOf } from './documents/views';
import { linksOf } from './link/links';
import { destroy } from './store/freeing';
import { historyOf } from './store/history';
import { lightningFs } from './store/lightning';
import type { Store } from './store/store';
import { storedFiles, storedTexts } from './store/stored-files';
import { exportPath } from './transfer/export';
import { gather } from './transfer/gather';
import { importFiles } from './transfer/import';
import type { Job } from './transfer/stash';

/** The user's own files: what the agent works on, and what the screen can do with them. */
export function openLibrary(store: Store): {
  files: Files;
  documents: Documents;
  library: Library;
} {
  const stored = storedFiles(store);
  const fs = lightningFs(stored);
  const rooted = (path: string) => `/${cleanPath(path)}`;
  const files: Files = { ...stored, read: async (path) => fs.readFile(rooted(path)) };
  const documents = createDocuments(files, storedTexts(store));

  let running = new AbortController();
  const startJob = (onProgress: OnProgress): Job => ({ signal: running.signal, onProgress });

  const library: Library = {
    ...historyOf(store),
    ...viewsOf(files, documents),
    ...linksOf(store, startJob),
    async importFiles(next, onProgress) {
      const job = startJob(onProgress);
      return importFiles(store, await gather(next, job), job);
    },
    async cancel() {
      running.abort(new Error('Cancelled.'));
      running = new AbortController();
    },
    export: (path) => exportPath(store, path),
    async save(path, edited, version) {
      checkWritable(path);
      const file = openForEdit(path, version ? await files.read(path) : new Uint8Array());
      const data = encodeTextFile({ ...file, text: keepLineEndings(file.text, edited) });
      await fs.writeFile(rooted(path), data, { version });
    },
    makeFolder: async (path) => void (await fs.mkdir(rooted(path))),
    rename: async (path, to) => void (await fs.rename(rooted(path), rooted(to))),
    remove: async (path) => void (await fs.unlink(rooted(path))),
    destroy: (path) => destroy(store, path),
  };
  return { files, documents, library };
}
