import type { Schema } from '../core/schema';
import { commit, deleteDatabase, openAs } from './connect';

/**
 * No transaction spans two databases. So a restore fills a new generation of them, and one write to
 * this record makes it the user's data.
 */
interface Generations {
  /** Ends the name of each database in use. Empty until the first restore. */
  current: string;
  /** Databases to delete. They are listed, never inferred, so that losing this record loses no data. */
  discard: string[];
}

const STORE = 'generations';
const KEY = 'state';
const LOCK = 'thimble:generations';

const schema: Schema = {
  name: 'thimble-generations',
  migrations: [(database) => database.createObjectStore(STORE)],
};

async function read(): Promise<Generations> {
  const database = await openAs(schema, schema.name);
  const stored = (await database.get(STORE, KEY)) as Generations | undefined;
  database.close();
  return stored ?? { current: '', discard: [] };
}

async function write(generations: Generations): Promise<void> {
  const database = await openAs(schema, schema.name);
  const transaction = database.transaction(STORE, 'readwrite', { durability: 'strict' });
  await commit(transaction, transaction.store.put(generations, KEY)).finally(() =>
    database.close(),
  );
}

export const storedName = async ({ name }: Schema): Promise<string> =>
  name + (await read()).current;

async function sweep(): Promise<void> {
  const { current, discard } = await read();
  if (discard.length === 0) return;
  await Promise.all(discard.map(deleteDatabase));
  await write({ current, discard: [] });
}

/** Frees what a restore left behind, unless one is running. */
export const sweepGenerations = (): Promise<void> =>
  navigator.locks.request(LOCK, { ifAvailable: true }, async (lock) => {
    if (lock) await sweep();
  });

/** Lets `fill` make databases whose names end in `suffix`, then puts them in place of the present ones. */
export const replaceGeneration = (
  schemas: Schema[],
  fill: (suffix: string) => Promise<void>,
): Promise<void> =>
  navigator.locks.request(LOCK, async () => {
    await sweep();
    const { current } = await read();
    const next = `.${crypto.randomUUID()}`;
    const named = (suffix: string) => schemas.map(({ name }) => name + suffix);
    await write({ current, discard: named(next) });
    try {
      await fill(next);
      await write({ current: next, discard: named(current) });
    } finally {
      // This deletes the half-made databases or the old ones, which tells every open tab to stop.
      // Whether the restore happened is already settled, so a failure is left for the next start.
      await sweep().catch(() => undefined);
    }
  });
