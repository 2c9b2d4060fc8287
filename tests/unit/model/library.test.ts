import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, afterEach, expect, test, vi } from 'vitest';
import { memoryFor } from '../../../src/core/model-host';
import { inspectGpu } from '../../../src/model/gpu/inspect';
import { catalogue } from '../../../src/model/library/catalogue';
import { describeModel } from '../../../src/model/library/describe';
import { LIBRARY, storedSizes } from '../../../src/model/library/shelf';
import { networkSource } from '../../../src/model/library/sources';
import { fill } from '../../../src/model/library/transfer';
import { memoryCaches } from '../../support/memory-caches';
import { SHARD_BYTES, SHARDS, writeToyModel } from '../../support/toy-model';

const folder = mkdtempSync(join(tmpdir(), 'thimble-toy-'));
writeToyModel(folder);
afterAll(() => rmSync(folder, { recursive: true }));
afterEach(() => {
  vi.unstubAllGlobals();
  vi.useRealTimers();
});

const toy = async (name) =>
  new Uint8Array(readFileSync(join(folder, name === LIBRARY ? 'toy.wasm' : name))).buffer;
const stored = async () => (await storedSizes([{ id: 'toy', build: 'toy' }])).toy;
const quiet = () => {};

function browserWith({ quota, free } = {}) {
  vi.stubGlobal('caches', memoryCaches(quota));
  vi.stubGlobal('navigator', { storage: { estimate: async () => ({ quota: free }) } });
}

test.each([true, false])('every listing is one of WebLLM’s records (f16: %s)', async (f16) => {
  const { prebuiltAppConfig } = await import('@mlc-ai/web-llm');
  for (const listing of catalogue(f16)) {
    const record = prebuiltAppConfig.model_list.find(({ model_id }) => model_id === listing.build);
    expect(listing.build).toContain(f16 ? 'f16' : 'f32');
    expect(listing.source).toEqual({
      weights: `${record.model}/resolve/main/`,
      library: record.model_lib,
    });
    expect(memoryFor(listing, 4096) / 1e6).toBeCloseTo(record.vram_required_MB, 0);
  }
  expect(catalogue(f16).slice(0, 2)).toMatchObject([
    { id: 'Qwen3-4B', defaultWindow: 8192 },
    { id: 'Qwen3-1.7B' },
  ]);
});

test('a model that is not listed is described from its own files', async () => {
  expect(await describeModel('toy', toy)).toMatchObject({
    downloadBytes: SHARDS.length * SHARD_BYTES,
    tokenMemory: 2 * 10 * 1000 * 4,
    maxWindow: 8192,
    needsF16: false,
  });
});

test('a model that will not fit is refused before its weights are fetched', async () => {
  browserWith({ free: 1_000_000 });
  const source = vi.fn(toy);
  await expect(fill('toy', source, quiet)).rejects.toThrow(/needs 1.4 MB.*1.0 MB free. Delete/);
  expect(source).not.toHaveBeenCalledWith(SHARDS[0], expect.anything());
});

test('storage that fills on the way keeps what has arrived, and says what to do', async () => {
  browserWith({ quota: 3.5 * SHARD_BYTES });
  await expect(fill('toy', toy, quiet)).rejects.toThrow(/Storage is full. Delete/);
  expect(await stored()).toMatchObject({ bytes: 3 * SHARD_BYTES, complete: false });
});

test.each(['mlc-chat-config.json', 'tokenizer.json', LIBRARY, SHARDS[2]])(
  'a sign-in page in place of %s is not kept',
  async (spoiled) => {
    browserWith();
    const page = new TextEncoder().encode('<html>Sign in</html>').buffer;
    const source = async (name) => (name === spoiled ? page : toy(name));
    await expect(fill('toy', source, quiet)).rejects.toThrow(/Check|Try again/);
    await fill('toy', toy, quiet);
    expect((await stored()).complete).toBe(true);
  },
);

test('a silent connection is given up and tried again, and a dead one is explained', async () => {
  vi.useFakeTimers();
  const silent = (_, { signal }) =>
    new Promise((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)));
  const fetch = vi
    .fn(silent)
    .mockImplementationOnce(silent)
    .mockResolvedValueOnce(new Response('ok'));
  vi.stubGlobal('fetch', fetch);
  const source = networkSource(
    { weights: 'https://huggingface.co/a/', library: '' },
    'http://m.test/x',
  );
  const outcomes = Promise.all([source('b.bin'), vi.advanceTimersByTimeAsync(31_000)]);
  expect((await outcomes)[0].byteLength).toBe(2);
  expect(fetch.mock.calls[0][0]).toBe('http://m.test/x/huggingface.co/a/b.bin');

  const failure = expect(source('b.bin')).rejects.toThrow(/m.test stopped.*stalled.*resume/);
  await vi.advanceTimersByTimeAsync(200_000);
  await failure;
});

const limits = {
  maxStorageBuffersPerShaderStage: 10,
  maxComputeWorkgroupStorageSize: 32_768,
  maxBufferSize: 2 ** 30,
  maxStorageBufferBindingSize: 2 ** 29,
};
const gpuWith = (adapter) => ({ requestAdapter: async () => adapter });

test.each([
  [undefined, { problem: expect.stringMatching(/no WebGPU.*Chrome/) }],
  [gpuWith(null), { problem: expect.stringMatching(/no GPU.*acceleration/) }],
  [
    gpuWith({ limits: { ...limits, maxStorageBuffersPerShaderStage: 8 } }),
    { problem: expect.stringMatching(/allows 8 storage buffers.*need 10. Try/) },
  ],
  [gpuWith({ limits, features: new Set(), info: {} }), { f16: false, largestBuffer: 2 ** 27 }],
])('the GPU is checked before any download (%#)', async (gpu, expected) => {
  vi.stubGlobal('isSecureContext', true);
  vi.stubGlobal('navigator', { gpu });
  expect(await inspectGpu()).toMatchObject(expected);
});
