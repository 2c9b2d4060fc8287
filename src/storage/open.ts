import type { Schema } from '../core/schema';
import { openAs, type Database } from './connect';
import { storedName } from './generations';

const AT_WORK = 'thimble:at-work';

/** Until the returned function is called, no tab gives up its databases to an upgrade or a restore. */
export function holdStorage(): () => void {
  let release!: () => void;
  const released = new Promise<void>((resolve) => (release = resolve));
  void navigator.locks.request(AT_WORK, { mode: 'shared' }, () => released);
  return release;
}

export async function isStorageHeld(): Promise<boolean> {
  const { held = [] } = await navigator.locks.query();
  return held.some(({ name }) => name === AT_WORK);
}

export interface StorageWatcher {
  /** An upgrade is waiting for other tabs. */
  onWait?(): void;
  /** The connection is closed for good, and the page must load again. */
  onClose?(cause: 'upgraded' | 'replaced' | 'lost'): void;
}

/** Opens the user's data, in a page or a worker. */
export async function openStored(schema: Schema, watcher: StorageWatcher = {}): Promise<Database> {
  const name = await storedName(schema);
  const stored = (await indexedDB.databases()).find((database) => database.name === name);
  // A waiting upgrade stalls every later open, such as one that a running turn needs.
  if ((stored?.version ?? Infinity) < schema.migrations.length && (await isStorageHeld())) {
    watcher.onWait?.();
    await navigator.locks.request(AT_WORK, () => undefined);
  }
  const database: Database = await openAs(schema, name, {
    blocked: () => watcher.onWait?.(),
    terminated: () => watcher.onClose?.('lost'),
    blocking: (_version, wanted) =>
      void navigator.locks.request(AT_WORK, () => {
        database.close();
        watcher.onClose?.(wanted === null ? 'replaced' : 'upgraded');
      }),
  });
  // A restore in another tab may have ended in between.
  if (name === (await storedName(schema))) return database;
  database.close();
  return openStored(schema, watcher);
}
