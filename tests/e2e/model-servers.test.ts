import { afterAll, beforeAll, expect, test } from 'vitest';
import { appReady, conversation, goTo, openApp, send } from '../support/browser';
import { call, fail, startScriptedServer, useServer } from '../support/scripted-server';

let app, server;
beforeAll(async () => {
  server = await startScriptedServer();
  app = await openApp({ webgpu: false });
});
afterAll(async () => {
  await app?.close();
  server.close();
});

test('without WebGPU the first screen says what is missing and what to do', async () => {
  const card = app.page.getByRole('region', { name: 'Pick a model' });
  expect(await card.getByRole('alert').innerText()).toMatch(/WebGPU.*model server/s);
  await card.getByRole('button', { name: 'Add a model server' }).click();
  await app.page.getByLabel('Server address').waitFor();
  expect(await app.page.getByRole('button', { name: 'Download' }).first().isDisabled()).toBe(true);
});

test('an address where nothing answers is explained, and not added', async () => {
  const gone = await startScriptedServer();
  gone.close();
  const form = app.page.getByRole('form', { name: 'Add a model server' });
  await form.getByLabel('Server address').fill(gone.url);
  await form.getByRole('button', { name: 'Add server' }).click();
  expect(await form.getByRole('alert').innerText()).toMatch(/No answer from 127.*CORS/s);
  expect(await app.page.locator('li[data-id*="@"]').count()).toBe(0);
});

test('a server runs a tool turn, is marked as remote, and is still picked after a reload', async () => {
  const { page } = app;
  await goTo(page, 'chat');
  await useServer(page, server, { apiKey: 'key-5521' });
  await page.reload();
  await appReady(page);
  await page.getByRole('button', { name: `Remote: ${server.id}` }).waitFor();

  server.add(call('write_file', { path: 'a.md', content: 'Hi' }), 'I wrote a.md.');
  await send(page, 'Write Hi in a.md');
  expect(await conversation(page).innerText()).toContain('I wrote a.md.');
  expect(server.requests[1].messages.at(-1)).toMatchObject({ role: 'tool' });
  expect(server.headers[0].authorization).toBe('Bearer key-5521');
  expect(Object.keys(server.headers[0]).filter((name) => name.startsWith('x-'))).toEqual([]);

  server.add(fail('key-5521 is over its quota'));
  await send(page, 'Again');
  expect(await conversation(page).innerText()).toContain('… is over its quota');
});

test('the key is stored only as a secret, and goes with the server', async () => {
  const keysHolding = (text) =>
    app.page.evaluate(async (text) => {
      const result = (request) =>
        new Promise((done) => (request.onsuccess = () => done(request.result)));
      const database = await result(indexedDB.open('thimble'));
      const found = [];
      for (const name of database.objectStoreNames) {
        const store = database.transaction(name).objectStore(name);
        const [keys, values] = await Promise.all([store.getAllKeys(), store.getAll()].map(result));
        found.push(...keys.filter((_, index) => JSON.stringify(values[index]).includes(text)));
      }
      database.close();
      return found;
    }, text);
  expect(await keysHolding('key-5521')).toEqual([`secret:model-server:${server.id}`]);
  await goTo(app.page, 'models');
  await app.page.getByRole('button', { name: 'Remove' }).click();
  await expect.poll(() => keysHolding('key-5521')).toEqual([]);
  expect(app.errors).toEqual([]);
});
