import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { appReady, goTo, openApp } from '../support/browser';
import { modelRow, serveMirror } from '../support/mirror';
import { SHARDS, writeToyModel } from '../support/toy-model';

const root = mkdtempSync(join(tmpdir(), 'thimble-mirror-'));
const WEIGHTS = '/huggingface.co/someone/Toy-MLC/resolve/main/';
let app, page, mirror, row;

beforeAll(async () => {
  writeToyModel(join(root, WEIGHTS));
  mirror = await serveMirror(root);
  const offHost = (url) => url.hostname !== '127.0.0.1';
  app = await openApp({ prepare: (context) => context.route(offHost, (route) => route.abort()) });
  ({ page } = app);
  await goTo(page, 'models');
  await page.getByLabel('Mirror address').fill(mirror.url);
  await page.getByRole('button', { name: 'Save mirror' }).click();
  await page.getByText('Downloads now use the mirror.').waitFor();
  row = page.locator('li[data-id="Toy-MLC"]');
});
afterAll(async () => {
  await app?.close();
  mirror.close();
  rmSync(root, { recursive: true });
});

const press = (name, within = row) => within.getByRole('button', { name, exact: true }).click();
const fetched = () => mirror.requests.splice(0).map((path) => path.slice(WEIGHTS.length));
const storedFiles = () =>
  page.evaluate(async () => {
    const keys = await (await caches.open('webllm/model')).keys();
    return keys.map(({ url }) => url.split('/').at(-1));
  });

/** Sends half of the file, once, and then does `cut` to the connection. */
const halve = (name, cut) =>
  new Promise((reached) => {
    mirror.intercept = (request, response) => {
      if (!request.url.endsWith(name)) return false;
      const bytes = readFileSync(join(root, request.url));
      mirror.intercept = undefined;
      response.writeHead(200, { 'content-length': bytes.length });
      response.write(bytes.subarray(0, bytes.length / 2), () => reached(cut?.(response)));
      return true;
    };
  });

async function addModel(weights) {
  await page.getByLabel('Address of the weights').fill(weights);
  await page.getByLabel('Address of the WebGPU library').fill(`https:/${WEIGHTS}toy.wasm`);
  await press('Add model', page);
}

test('the catalogue shows the size, and the memory for each window', async () => {
  const qwen = await modelRow(page, 'Qwen3-4B');
  expect(await qwen.innerText()).toContain('About 2.3 GB to download');
  expect(await qwen.getByRole('combobox').inputValue()).toBe('8192');
  // SwiftShader has no f16, so these are the f32 build's figures.
  expect(await qwen.getByRole('option').allInnerTexts()).toEqual([
    '4k window, 4.3 GB of GPU',
    '8k window, 5.5 GB of GPU',
    '16k window, 8.0 GB of GPU',
    '32k window, 13 GB of GPU',
  ]);
});

test('a model is added by its address, and a wrong address is explained', async () => {
  await addModel('https://huggingface.co/someone/Nothing-MLC');
  await page.getByText(/status 404. Check the address/).waitFor();
  await addModel('https://huggingface.co/someone/Toy-MLC');
  await row.getByText('About 1.4 MB to download').waitFor();
});

test('a download cut at three points resumes, and fetches nothing that it has', async () => {
  let cut = halve('tokenizer.json');
  await press('Download');
  await cut;
  await press('Pause');

  cut = halve(SHARDS[3]);
  await press('Resume');
  await cut;
  await expect.poll(storedFiles).toContain(SHARDS.at(-1));
  await page.reload();
  await appReady(page);
  await row.getByText(/ of 1.4 MB on disk/).waitFor();
  const kept = await storedFiles();
  const missing = SHARDS.filter((name) => !kept.includes(name));
  expect(missing).toContain(SHARDS[3]);

  fetched();
  cut = halve(SHARDS[3], (response) => response.destroy());
  await press('Resume');
  await cut;
  await press('Verify');
  await row.getByText('Every file is as it was stored.').waitFor();
  expect(fetched().sort()).toEqual([...missing, SHARDS[3]].sort());
});

test('a damaged file is found, and it alone is fetched again', async () => {
  await page.evaluate(async (name) => {
    const cache = await caches.open('webllm/model');
    const key = (await cache.keys()).find(({ url }) => url.endsWith(name));
    const file = await cache.match(key);
    const bytes = new Uint8Array(await file.arrayBuffer());
    bytes[1000] ^= 1;
    await cache.put(key, new Response(bytes, { headers: file.headers }));
  }, SHARDS[5]);
  await press('Verify');
  await row.getByText('1 file was damaged').waitFor();
  await press('Repair');
  await row.getByText('1.4 MB on disk', { exact: true }).waitFor();
  expect(fetched()).toEqual([SHARDS[5]]);
});

test('a model that cannot run says what to do, and deleting it frees its files', async () => {
  await press('Use');
  const card = page.getByRole('region', { name: 'Picked model' });
  expect(await card.getByRole('alert').innerText()).toMatch(/could not run.*Verify its files/s);
  await press('Delete');
  await press('Delete the model');
  await row.waitFor({ state: 'detached' });
  expect([await storedFiles(), await card.count()]).toEqual([[], 0]);
});

test('a folder is imported with no network, unless a file is missing from it', async () => {
  const folder = join(root, 'Carried-MLC');
  writeToyModel(folder, { quantization: 'q4f16_1' });
  rmSync(join(folder, SHARDS[6]));
  await page.getByLabel('Model folder').setInputFiles(folder);
  await page.getByText(`${SHARDS[6]} is missing from the folder`).waitFor();
  expect(await storedFiles()).toEqual([]);

  writeToyModel(folder, { quantization: 'q4f16_1' });
  await page.getByLabel('Model folder').setInputFiles(folder);
  const carried = page.locator('li[data-id="Carried-MLC"]');
  await carried.getByText('1.4 MB on disk', { exact: true }).waitFor();
  expect(await carried.innerText()).toContain('needs shader-f16');
  expect([fetched(), app.errors]).toEqual([[], []]);
});
