import { commit, openAs, type Database } from '../connect';
import { damaged, type OpenBackup } from './read';

function putAll(database: Database, store: string, records: [IDBValidKey, unknown][]) {
  const transaction = database.transaction(store, 'readwrite', { durability: 'strict' });
  const keyed = transaction.store.keyPath === null;
  // An async callback, so that a key that is not valid rejects like any other failure.
  const put = async ([key, value]: [IDBValidKey, unknown]) =>
    transaction.store.put(value, keyed ? key : undefined);
  return commit(transaction, ...records.map(put));
}

/**
 * Makes the backup's databases under names that end in `suffix`. Each is made at the version that it
 * was saved from and then upgraded, so an old backup takes the same path as old data.
 */
export async function fillFrom(backup: OpenBackup, suffix: string) {
  for (const { schema, version, pages } of backup.databases) {
    const name = schema.name + suffix;
    const asSaved = { ...schema, migrations: schema.migrations.slice(0, version) };
    const database = await openAs(asSaved, name);
    try {
      for (const page of pages) {
        if (!database.objectStoreNames.contains(page.store)) throw damaged(page.name);
        await putAll(database, page.store, await backup.readPage(page)).catch((error: unknown) => {
          throw (error as Error).name === 'DataError' ? damaged(page.name, error) : error;
        });
      }
    } finally {
      database.close();
    }
    (await openAs(schema, name)).close();
  }
}
