import type { IDBPDatabase, IDBPTransaction } from 'idb';

/** It may await requests of `transaction`, and nothing else. If it throws, the data stays as it was. */
type Migration = (
  database: IDBPDatabase,
  transaction: IDBPTransaction<unknown, string[], 'versionchange'>,
) => unknown;

export interface Schema {
  name: string;
  /** Step n takes the data from version n to n + 1. A released step never changes: add another. */
  migrations: Migration[];
}
