import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { parseCsv } from '../../src/formats/csv';
import { zipFiles } from '../../src/formats/zip';
import { seriousFindings } from '../support/axe';
import { appReady, goTo, openApp, send } from '../support/browser';
import { fileSet } from '../support/lab';
import { call, hang, startScriptedServer, useServer } from '../support/scripted-server';

let app, page, server;

beforeAll(async () => {
  server = await startScriptedServer();
  app = await openApp();
  page = app.page;
  await useServer(page, server);
});
afterAll(async () => {
  await app?.close();
  server?.close();
});

const button = (name) => page.getByRole('button', { name, exact: true });
const suiteChoice = () => page.getByRole('combobox', { name: 'Suite' });
const section = (name) => page.getByRole('region', { name, exact: true });

async function pick(label, name, content) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(label).click()]);
  await chooser.setFiles({
    name,
    mimeType: 'application/octet-stream',
    buffer: Buffer.from(content),
  });
}

async function exported(label) {
  const [download] = await Promise.all([page.waitForEvent('download'), button(label).click()]);
  return readFileSync(await download.path(), 'utf8');
}

const suite = fileSet({
  'ask/task.json': { turns: ['What colour is it?'], checks: [{ answer: 'red' }] },
  'ask/files/paint.txt': 'red',
  'tidy/task.json': {
    turns: ['Remove the paint note'],
    may_change: ['paint.txt'],
    checks: [{ absent: 'paint.txt' }],
  },
  'tidy/files/paint.txt': 'red',
});

test('a comparison is stopped, resumed after a reload, read, exported and opened again', async () => {
  await send(page, '/tool write_file {"path": "paint.txt", "content": "mine"}');
  await goTo(page, 'lab');
  await pick('Import a zip or file', 'broken.json', '{"task": "x"}');
  await expect
    .poll(() => page.getByRole('alert').innerText())
    .toMatch(/broken.json: .*cannot fail/);
  await pick('Import a zip or file', 'paint.zip', zipFiles(suite));
  await expect.poll(() => suiteChoice().inputValue()).toBe('paint');
  await page.getByRole('checkbox', { name: '8k', exact: true }).check();
  await goTo(page, 'agents');
  await goTo(page, 'lab');
  await page.getByText('2 setups on 2 tasks').waitFor();
  expect(await seriousFindings(page)).toEqual([]);

  server.add('It is red.', 'It is gone.', hang());
  await button('Compare').click();
  await page.getByText(/2 of 4 runs done, about .* left/).waitFor();
  await expect.poll(() => server.requests.length).toBe(3);
  await button('Stop').click();
  await button('Resume').waitFor();
  await page.reload();
  await appReady(page);
  await page.getByRole('button', { name: /Stopped: 2 of 4 runs/ }).click();
  server.add('It is red.', call('delete_file', { path: 'paint.txt' }), 'It is gone.');
  await button('Resume').click();
  await page.getByRole('progressbar', { name: 'Runs done' }).waitFor({ state: 'detached' });
  expect(server.requests).toHaveLength(6);

  expect(await section('Tasks solved').innerText()).toMatch(
    /4k\s+1 of 2[^]*8k\s+2 of 2[^]*Could be noise/,
  );
  expect(await section('What changed').innerText()).toMatch(
    /context_window_tokens: 4096[^]*context_window_tokens: 8192/,
  );
  expect(await section('Why tasks failed').innerText()).toContain(
    'Claimed a change that did not happen',
  );
  await expect.poll(() => page.getByRole('img', { name: /Solved against/ }).count()).toBe(2);
  expect(await seriousFindings(page)).toEqual([]);

  await page.getByRole('group', { name: 'Gained' }).getByRole('button', { name: 'tidy' }).click();
  const column = (name) => page.getByRole('dialog').getByRole('group', { name }).innerText();
  await expect.poll(() => column('files · 4k')).toMatch(/paint.txt is still there[^]*It is gone/);
  await expect.poll(() => column('files · 8k')).toMatch(/Solved[^]*It is gone/);
  await page.keyboard.press('Escape');

  const { rows } = parseCsv(await exported('Export as CSV'));
  expect(rows.map((row) => row.slice(0, 2).join())).toEqual([
    'task,passed',
    'ask,true',
    'tidy,false',
    'ask,true',
    'tidy,true',
  ]);
  const json = await exported('Export as JSON');
  expect(JSON.parse(json).trials[3].entries).toContainEqual(
    expect.objectContaining({ tool: 'delete_file' }),
  );

  await page.setViewportSize({ width: 360, height: 740 });
  await expect
    .poll(() => page.getByRole('main').evaluate((main) => main.scrollWidth))
    .toBeLessThanOrEqual(360);
  await page.setViewportSize({ width: 1440, height: 900 });

  await button('Delete this experiment').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
  await page.getByText('None yet.').waitFor();
  await pick('Open a saved one', 'saved.json', json);
  await expect.poll(() => section('Tasks solved').innerText()).toMatch(/2 of 2/);
  await page.getByRole('main').getByRole('button', { name: 'Lab', exact: true }).click();
});

test('a chat becomes a task on the files as they were, and the lab never touched those', async () => {
  await goTo(page, 'chat');
  await page.getByRole('button', { name: 'New chat' }).first().click();
  const edit = call('edit_file', { path: 'paint.txt', old_string: 'mine', new_string: 'ours' });
  server.add(edit, 'Changed.');
  await send(page, 'Share the paint');
  await button('Chat menu').click();
  await page
    .locator('#chat-menu')
    .getByRole('button', { name: /into a task/i })
    .click();
  await expect.poll(() => page.getByRole('dialog').innerText()).toMatch(/"equals": "ours"/);
  await button('Save').click();

  expect(await suiteChoice().inputValue()).toBe('from chats');
  await page.getByRole('checkbox', { name: 'Tool descriptions' }).uncheck();
  await page.getByRole('checkbox', { name: 'Tool examples' }).uncheck();
  server.add(edit, 'Changed.', ...Array(20).fill('No.'));
  await button('Ablate').click();
  await section('Tasks solved').waitFor();
  await page.getByRole('progressbar', { name: 'Runs done' }).waitFor({ state: 'detached' });
  expect(await section('Tasks solved').innerText()).toMatch(
    /files\s+1 of 1[^]*files without briefing\s+0 of 1/,
  );
});

test('checking a model runs the starter suite and shows the score in the picker', async () => {
  server.add(...Array(60).fill('Mercury.'));
  await goTo(page, 'models');
  const row = page.locator(`li[data-id="${server.id}"]`);
  await row.getByRole('button', { name: 'Check this model' }).click();
  await expect.poll(() => row.innerText(), { timeout: 60_000 }).toMatch(/\b1 of 20\b/);
  expect(app.errors).toEqual([]);
});
