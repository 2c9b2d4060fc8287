import { deleteDB, openDB, type IDBPDatabase, type OpenDBCallbacks } from 'idb';
import { messageOf } from '../core/failure';
import { explainQuota } from '../core/quota';
import type { Schema } from '../core/schema';

export type Database = IDBPDatabase;

const NEWER =
  'Your data was saved by a newer version of Thimble, so this version has left it untouched. Update Thimble to open it.';

/** Opens the database called `name`, bringing older data up to the schema's version, all or none. */
export async function openAs(
  { migrations }: Schema,
  name: string,
  callbacks: Omit<OpenDBCallbacks<unknown>, 'upgrade'> = {},
): Promise<Database> {
  let failure: unknown;
  const upgrade: OpenDBCallbacks<unknown>['upgrade'] = (database, from, _to, transaction) => {
    // The open request reports the abort.
    transaction.done.catch(() => undefined);
    const migrate = async () => {
      for (const step of migrations.slice(from)) await step(database, transaction);
    };
    migrate().catch((error: unknown) => {
      failure = error;
      if (!transaction.error) transaction.abort();
    });
  };
  try {
    return await openDB(name, migrations.length, { ...callbacks, upgrade });
  } catch (error) {
    if ((error as Error).name === 'VersionError') throw new Error(NEWER, { cause: error });
    const reason = messageOf(explainQuota(failure ?? error));
    throw new Error(`Thimble could not open its storage, and has changed nothing. ${reason}`, {
      cause: error,
    });
  }
}

/** Resolves once every connection has closed and the data is gone. */
export const deleteDatabase = (name: string): Promise<void> => deleteDB(name);

/** Resolves once the requests are on disk. A full quota shows only when the transaction ends. */
export async function commit(
  transaction: { done: Promise<void> },
  ...requests: Promise<unknown>[]
): Promise<void> {
  const outcomes = await Promise.allSettled([transaction.done, ...requests]);
  const failed = outcomes.find((outcome) => outcome.status === 'rejected');
  if (failed) throw explainQuota(failed.reason);
}
