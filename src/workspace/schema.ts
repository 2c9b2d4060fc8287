import type { Schema } from '../core/schema';

/** docs/reference/file-storage.md describes each store. */
export const filesSchema: Schema = {
  name: 'thimble-files',
  migrations: [
    (database) => {
      for (const name of ['files', 'packs', 'bin', 'texts', 'links', 'state'])
        database.createObjectStore(name);
      database.createObjectStore('journal').createIndex('at', 'at');
    },
  ],
};
