import { z } from 'zod';
import { sha256 } from '../../core/bytes';
import type { Listing, Stored } from '../../core/model-host';
import { sum } from '../../core/sum';

export const CONFIG = 'mlc-chat-config.json';
export const INDEX = 'tensor-cache.json';
export const TOKENIZER = 'tokenizer.json';
export const LIBRARY = 'library.wasm';
export const SMALL_FILES = [CONFIG, INDEX, TOKENIZER, LIBRARY];

/**
 * Models are kept in the caches that WebLLM reads, under a host that cannot exist. So loading never
 * uses the network, and it does not matter whether the files came from a hub, a mirror or a folder.
 */
export const shelfUrl = (build: string, name = ''): string =>
  new URL(name, `https://models.invalid/${encodeURIComponent(build)}/resolve/main/`).href;

const WEIGHTS_CACHE = 'webllm/model';
const OTHER_CACHES = new Map([
  [CONFIG, 'webllm/config'],
  [LIBRARY, 'webllm/wasm'],
]);
const cacheFor = (name: string) => caches.open(OTHER_CACHES.get(name) ?? WEIGHTS_CACHE);
const everyCache = () =>
  Promise.all([WEIGHTS_CACHE, ...OTHER_CACHES.values()].map((name) => caches.open(name)));

export const indexSchema = z.object({
  records: z
    .array(
      z.object({
        dataPath: z.string().regex(/^\w[\w.-]*$/),
        nbytes: z.number(),
        records: z.array(z.object({ nbytes: z.number(), format: z.string(), dtype: z.string() })),
      }),
    )
    .min(1),
});

export const readStored = async (build: string, name: string): Promise<Response | undefined> =>
  (await cacheFor(name)).match(shelfUrl(build, name));

/** A file is stored whole or not at all. */
export async function store(build: string, name: string, bytes: ArrayBuffer): Promise<void> {
  const headers = { 'x-sha256': await sha256(bytes) };
  await (await cacheFor(name)).put(shelfUrl(build, name), new Response(bytes, { headers }));
}

export async function isIntact(file: Response): Promise<boolean> {
  const bytes = await file.arrayBuffer().catch(() => undefined);
  return bytes !== undefined && (await sha256(bytes)) === file.headers.get('x-sha256');
}

export const discard = async (build: string, name: string): Promise<boolean> =>
  (await cacheFor(name)).delete(shelfUrl(build, name));

/** The files of weights and their sizes, once the index is stored. */
export async function shardsOf(build: string): Promise<{ name: string; bytes: number }[]> {
  const index: unknown = await (await readStored(build, INDEX))?.json().catch(() => undefined);
  const records = indexSchema.safeParse(index).data?.records ?? [];
  return records.map(({ dataPath, nbytes }) => ({ name: dataPath, bytes: nbytes }));
}

export async function storedSizes(listings: Listing[]): Promise<Record<string, Stored>> {
  const keys = await Promise.all((await everyCache()).map((cache) => cache.keys()));
  const urls = new Set(keys.flat().map(({ url }) => url));
  const sizes: Record<string, Stored> = {};
  for (const { id, build, downloadBytes } of listings) {
    const has = (name: string) => urls.has(shelfUrl(build, name));
    if (![...urls].some((url) => url.startsWith(shelfUrl(build)))) continue;
    const shards = await shardsOf(build);
    const sizeOf = (files: typeof shards) => sum(files, ({ bytes }) => bytes);
    const kept = shards.filter(({ name }) => has(name));
    const complete = kept.length > 0 && kept.length === shards.length && SMALL_FILES.every(has);
    sizes[id] = { bytes: sizeOf(kept), total: sizeOf(shards) || downloadBytes, complete };
  }
  return sizes;
}

export async function removeModel({ build }: Pick<Listing, 'build'>): Promise<void> {
  for (const cache of await everyCache())
    for (const key of await cache.keys())
      if (key.url.startsWith(shelfUrl(build))) await cache.delete(key);
}

export async function freeBytes(): Promise<number | undefined> {
  const { quota, usage = 0 } = (await navigator.storage?.estimate()) ?? {};
  return quota === undefined ? undefined : Math.max(0, quota - usage);
}
