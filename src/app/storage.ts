import { sweepGenerations } from '../storage/generations';
import { mainSchema, type Database } from '../storage/database';
import { openStored, type StorageWatcher } from '../storage/open';
import { filesSchema } from '../workspace/schema';

type Cause = Parameters<NonNullable<StorageWatcher['onClose']>>[0];

export const schemas = [mainSchema, filesSchema];

let onClose: (cause: Cause) => void;

/** Resolves if this tab loses its databases, after which only a reload helps. */
export const storageClosed = new Promise<Cause>((resolve) => (onClose = resolve));

/** Opens both databases before anything is written to either, so that newer data stays untouched. */
export async function openStorage(onNotice?: (message: string) => void): Promise<Database> {
  if (!isSecureContext) {
    throw new Error(
      'Browsers give the GPU and offline storage only to a secure page. Serve Thimble over https, or from this computer at 127.0.0.1.',
    );
  }
  const onWait = () =>
    onNotice?.(
      'This version needs to upgrade your stored data, and is waiting for another Thimble tab. Let its turn end, or close it.',
    );
  const [database] = await Promise.all([
    openStored(mainSchema, { onWait, onClose }),
    openStored(filesSchema, { onWait, onClose }),
  ]);
  // What cannot be freed now is still listed at the next start.
  sweepGenerations().catch(() => undefined);
  return database;
}
