import type { Collection } from '../core/collection';
import type { Schema } from '../core/schema';
import { commit, openAs, type Database } from './connect';

export { commit, type Database };

type CollectionName = 'chats' | 'agents' | 'skills' | 'suites' | 'runs' | 'settings';

/** Everything but the files, which have a database of their own. */
export const mainSchema: Schema = {
  name: 'thimble',
  migrations: [
    (database) => {
      for (const store of ['chats', 'agents', 'skills', 'suites', 'runs', 'settings']) {
        database.createObjectStore(store);
      }
      // Keyed by [chat id, index in the log].
      database.createObjectStore('entries');
    },
  ],
};

export const openDatabase = (name: string): Promise<Database> => openAs(mainSchema, name);

export function collection<Value>(database: Database, name: CollectionName): Collection<Value> {
  const writing = () => database.transaction(name, 'readwrite', { durability: 'strict' });
  return {
    all: () => database.getAll(name) as Promise<Value[]>,
    get: (key) => database.get(name, key) as Promise<Value | undefined>,
    async put(key, value) {
      const transaction = writing();
      await commit(transaction, transaction.store.put(value, key));
    },
    async delete(key) {
      const transaction = writing();
      await commit(transaction, transaction.store.delete(key));
    },
  };
}
