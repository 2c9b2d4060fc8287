import { messageOf } from '../../core/failure';
import type { Listing } from '../../core/model-host';
import { INDEX, LIBRARY } from './shelf';

/** Reads one of a model's files. `onBytes` is told how much of it has arrived. */
export type Source = (name: string, onBytes?: (count: number) => void) => Promise<ArrayBuffer>;

const RETRY_WAITS_MS = [500, 2000, 6000];
/** When the network changes, a connection can go silent without ever failing. */
const STALL_MS = 30_000;

/** A mirror holds `https://HOST/PATH` at `MIRROR/HOST/PATH`. */
function locate(url: string, mirror: string): string {
  const mirrored = /^https:\/\/(huggingface\.co|raw\.githubusercontent\.com)\//.test(url);
  return mirror && mirrored ? url.replace('https://', () => mirror.replace(/\/*$/, '/')) : url;
}

class Refusal extends Error {}

async function fetchWhole(url: string, onBytes?: (count: number) => void): Promise<ArrayBuffer> {
  const stall = new AbortController();
  const wait = () => setTimeout(() => stall.abort(new Error('the connection stalled')), STALL_MS);
  let [timer, count] = [wait(), 0];
  try {
    const { ok, status, body } = await fetch(url, { signal: stall.signal, cache: 'no-store' });
    if (status >= 500 || status === 429) throw new Error(`status ${status}`);
    if (!ok || !body)
      throw new Refusal(`${url} answered with status ${status}. Check the address and the mirror.`);
    const counter = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, controller) {
        clearTimeout(timer);
        timer = wait();
        onBytes?.((count += chunk.length));
        controller.enqueue(chunk);
      },
    });
    return await new Response(body.pipeThrough(counter)).arrayBuffer();
  } finally {
    clearTimeout(timer);
  }
}

export const networkSource =
  ({ weights, library }: NonNullable<Listing['source']>, mirror: string): Source =>
  async (name, onBytes) => {
    const url = locate(name === LIBRARY ? library : new URL(name, weights).href, mirror);
    for (let attempt = 0; ; attempt++) {
      try {
        return await fetchWhole(url, onBytes);
      } catch (error) {
        const wait = RETRY_WAITS_MS[attempt];
        if (error instanceof Refusal) throw error;
        if (wait === undefined)
          throw new Error(
            `The download from ${new URL(url).host} stopped (${messageOf(error)}). What has ` +
              'arrived is kept: check the connection, then resume. On a closed network, name a ' +
              'mirror or import the model from a folder.',
            { cause: error },
          );
        await new Promise((resolve) => setTimeout(resolve, wait));
      }
    }
  };

export const folderSource =
  (files: File[]): Source =>
  (name) => {
    const found = files.filter((file) =>
      name === LIBRARY ? file.name.endsWith('.wasm') : file.name === name,
    );
    // Models that were converted before MLC renamed the index.
    const file = found[0] ?? (name === INDEX && files.find((f) => f.name === 'ndarray-cache.json'));
    const what = name === LIBRARY ? 'WebGPU library (a .wasm file)' : name;
    if (found.length > 1)
      throw new Error(`The folder has more than one ${what}. Pick the folder of one model.`);
    if (!file) throw new Error(`The folder has no ${what}. Add it, then import the folder again.`);
    return file.arrayBuffer();
  };
