import type { Database } from '../connect';
import { encode } from './values';

const PAGE_RECORDS = 200;
/** Bytes that are no file of the user's stay in the JSON if a member of the zip would cost more. */
const INLINE_BYTES = 4096;

type Reading = ReturnType<typeof beginReading>;
const beginReading = (database: Database) => database.transaction([...database.objectStoreNames]);

export interface Source {
  name: string;
  database: Database;
  /** Looks at the data as the backup will see it. It may await only requests of `transaction`. */
  survey(transaction: Reading): Promise<Survey>;
}

export interface Survey {
  counts: Record<string, number>;
  leaveOut?(store: string, key: IDBValidKey): boolean;
  /** The user's files whose content is `data`, a part of `record`. */
  pathsOf?(store: string, record: [IDBValidKey, unknown], data: unknown): string[] | undefined;
}

/** All in Blobs, which the browser moves to disk when they crowd memory. */
export interface Page {
  store: string;
  name: string;
  json: Blob;
  /** The page's byte arrays end to end, since a Blob for each would be slow. */
  pack: Blob;
  binaries: { names: string[]; data: Blob | [start: number, end: number] }[];
}

function makePage(name: string, store: string, records: [IDBValidKey, unknown][], survey: Survey) {
  const binaries: Page['binaries'] = [];
  const packed: Uint8Array[] = [];
  let end = 0;
  const encoded = records.map((record) =>
    encode(record, (data) => {
      const paths = survey.pathsOf?.(store, record, data)?.map((path) => `files/${path}`);
      if (!paths && !(data instanceof Blob) && data.length <= INLINE_BYTES) return undefined;
      const names = paths ?? [`${name}/${binaries.length}`];
      if (data instanceof Blob) binaries.push({ names, data });
      else {
        binaries.push({ names, data: [end, (end += data.length)] });
        packed.push(data);
      }
      return names[0];
    }),
  );
  const json = new Blob([JSON.stringify(encoded)]);
  return { store, name: `${name}.json`, json, pack: new Blob(packed as BlobPart[]), binaries };
}

/** Every record as of one moment: a single transaction, so writes wait only for this copy. */
export async function snapshot(source: Source) {
  const transaction = beginReading(source.database);
  const survey = await source.survey(transaction);
  const pages: Page[] = [];
  for (const name of transaction.objectStoreNames) {
    const store = transaction.objectStore(name);
    for (let range: IDBKeyRange | undefined; ;) {
      const [keys, values] = await Promise.all([
        store.getAllKeys(range, PAGE_RECORDS),
        store.getAll(range, PAGE_RECORDS) as Promise<unknown[]>,
      ]);
      if (keys.length === 0) break;
      const records = keys
        .map((key, index): [IDBValidKey, unknown] => [key, values[index]])
        .filter(([key]) => !survey.leaveOut?.(name, key));
      pages.push(makePage(`data/${source.name}/${name}-${pages.length}`, name, records, survey));
      range = IDBKeyRange.lowerBound(keys.at(-1), true);
    }
  }
  return { name: source.name, version: source.database.version, counts: survey.counts, pages };
}
