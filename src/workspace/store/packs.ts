import type { IDBPDatabase } from 'idb';

/** Chromium moves a larger value out of the database, which makes each read of it slower. */
const PACK_BYTES = 60_000;
const PACK_FILES = 200;
const BLOB_BYTES = 256_000;

/** Contents that were stored together. A freed one leaves null. */
export type Pack = (Uint8Array<ArrayBuffer> | Blob | null)[];

/** A version is a pack's key and a place in it, so the content of a version never changes. */
export function locate(version: string): [key: string, index: number] {
  const [key = '', index] = version.split('#');
  return [key, Number(index)];
}

/** Gathers new contents into packs, since a put costs more than a kilobyte does. */
export class Packer {
  readonly id = crypto.randomUUID().slice(-12);
  #packs = new Map<string, Pack>();
  #open: { key: string; pack: Pack; bytes: number } | undefined;
  #count = 0;

  add = (data: Uint8Array): string => {
    let open = this.#open;
    if (!open || open.bytes + data.length > PACK_BYTES || open.pack.length >= PACK_FILES) {
      open = this.#open = { key: `${this.id}-${this.#count++}`, pack: [], bytes: 0 };
      this.#packs.set(open.key, open.pack);
    }
    open.bytes += data.length;
    // Storing a view would store all of the buffer behind it.
    const own = (
      data.length === data.buffer.byteLength ? data : new Uint8Array(data)
    ) as Uint8Array<ArrayBuffer>;
    return `${open.key}#${open.pack.push(own.length > BLOB_BYTES ? new Blob([own]) : own) - 1}`;
  };

  /** The packs made since the last call, without any content that is not in `used`. */
  take(used?: ReadonlySet<string | undefined>): [key: string, pack: Pack][] {
    const packs = [...this.#packs];
    [this.#packs, this.#open] = [new Map(), undefined];
    if (!used) return packs;
    return packs
      .map(([key, pack]): [string, Pack] => [
        key,
        pack.map((part, at) => (used.has(`${key}#${at}`) ? part : null)),
      ])
      .filter(([, pack]) => pack.some(Boolean));
  }
}

/** Each version's content as it is stored, reading every pack once. Null if it has been freed. */
export async function readParts(
  database: IDBPDatabase,
  versions: readonly string[],
): Promise<Pack> {
  const places = versions.map(locate);
  const { store } = database.transaction('packs');
  const keys = [...new Set(places.map(([key]) => key))];
  const packs = new Map(
    await Promise.all(
      keys.map(async (key) => [key, (await store.get(key)) as Pack | undefined] as const),
    ),
  );
  return places.map(([key, index]) => packs.get(key)?.[index] ?? null);
}
