import { openDB, type IDBPDatabase } from 'idb';
import type { Collection } from '../core/collection';

const NAME = 'thimble';
const VERSION = 1;

const COLLECTIONS = ['chats', 'agents', 'skills', 'suites', 'runs', 'settings'] as const;

/** Everything but the files, which have a database of their own. */
export type Database = IDBPDatabase;

export const openDatabase = (name = NAME): Promise<Database> =>
  openDB(name, VERSION, {
    upgrade(database) {
      for (const store of COLLECTIONS) database.createObjectStore(store);
      // Keyed by [chat id, index in the log].
      database.createObjectStore('entries');
    },
  });

export function collection<Value>(
  database: Database,
  name: (typeof COLLECTIONS)[number],
): Collection<Value> {
  const writing = () => database.transaction(name, 'readwrite', { durability: 'strict' });
  return {
    all: () => database.getAll(name) as Promise<Value[]>,
    get: (key) => database.get(name, key) as Promise<Value | undefined>,
    async put(key, value) {
      const { store, done } = writing();
      await Promise.all([store.put(value, key), done]);
    },
    async delete(key) {
      const { store, done } = writing();
      await Promise.all([store.delete(key), done]);
    },
  };
}
