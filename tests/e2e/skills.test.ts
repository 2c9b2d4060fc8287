import { mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { seriousFindings } from '../support/axe';
import { appReady, conversation, goTo, openApp, send, submit, turnEnded } from '../support/browser';
import { button } from '../support/device';
import { filler } from '../support/long-chat';
import { call, hang, startScriptedServer, useServer } from '../support/scripted-server';

let app, page, server, scratch;
const dialog = () => page.getByRole('dialog');
const card = (name) => page.getByRole('listitem', { name, exact: true });
const reload = () => page.reload().then(() => appReady(page));
const lastRequest = () => JSON.stringify(server.requests.at(-1).messages);
const newChat = () => goTo(page, 'chat').then(() => button(page, 'New chat').click());

async function pick(label, path) {
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    button(page, label).click(),
  ]);
  await chooser.setFiles(path);
}

beforeAll(async () => {
  scratch = await mkdtemp(join(tmpdir(), 'thimble-skills-'));
  server = await startScriptedServer();
  ({ page } = app = await openApp());
  await useServer(page, server, { window: 4096 });
});
afterEach(() => expect(app.errors).toEqual([]));
afterAll(async () => {
  await app?.close();
  server.close();
  await rm(scratch, { recursive: true });
});

test('a skill is written, kept over a reload, loaded by name and unloaded', async () => {
  await goTo(page, 'skills');
  await card('proofread')
    .getByText(/\d+ tokens when loaded/)
    .waitFor();
  expect(await seriousFindings(page)).toEqual([]);
  await button(page, 'New skill').click();
  await dialog().getByLabel('Name').fill('Pack Bags');
  await dialog().getByLabel('Description').fill('Pack for a trip.');
  await dialog().getByLabel('Instructions').fill('Roll the <b>shirts</b>.');
  await button(page, 'Add a reference').click();
  await dialog().getByLabel('Text of file 1').fill('Cabin: 55 cm');
  await button(page, 'Save').click();
  await dialog().getByText('such as pack-bags').waitFor();
  await dialog().getByLabel('Name').fill('pack-bags');
  await dialog().getByLabel('Try a request').fill('Pack my bags');
  await dialog().getByText('That request loads this skill.').waitFor();
  expect(await seriousFindings(page)).toEqual([]);
  await button(page, 'Save').click();
  await card('pack-bags').waitFor();

  await reload();
  await newChat();
  server.add(
    call('read_file', { path: 'skill://pack-bags/references/notes.md' }),
    'Rolled.',
    'Hi.',
  );
  await send(page, '/pack-bags for Rome');
  expect(lastRequest()).toMatch(/Roll the <b>shirts.*Cabin: 55 cm/);
  await send(page, '/unload pack-bags');
  await send(page, 'Hello');
  expect(lastRequest()).not.toContain('Roll the');
});

test('an edited skill is exported, reset, and replaced by its export only when ticked', async () => {
  await goTo(page, 'skills');
  await button(page, 'Edit translate').click();
  await dialog().getByLabel('Description').fill('My own wording.');
  await button(page, 'Save').click();
  await card('translate').getByText('Bundled, edited').waitFor();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    button(page, 'Export translate').click(),
  ]);
  const zip = join(scratch, 'translate.zip');
  await download.saveAs(zip);
  await button(page, 'Reset translate').click();
  await button(page, 'Reset').click();
  await card('translate').getByText('Translate a text').waitFor();

  await pick('Import a zip', zip);
  expect(await button(page, 'Import 0 skills').isDisabled()).toBe(true);
  await dialog().getByRole('checkbox').check();
  await button(page, 'Import 1 skill').click();
  await card('translate').getByText('My own wording.').waitFor();

  await writeFile(zip, (await readFile(zip)).subarray(0, 60));
  await pick('Import a zip', zip);
  await dialog().getByText('damaged or cut short').waitFor();
  await button(page, 'Cancel').click();
});

test('a folder is imported, and a skill too big for the window says so', async () => {
  const folder = join(scratch, 'handbook');
  await mkdir(join(folder, 'references'), { recursive: true });
  const body = `## Leave\n${filler(4000)}## Travel\n${filler(4000)}`;
  await writeFile(
    join(folder, 'SKILL.md'),
    `---\r\nname: handbook\r\ndescription: Use for: staff rules\r\n---\r\n${body}`,
  );
  await writeFile(join(folder, 'references', 'rates.md'), 'Rates');
  await pick('Import a folder', folder);
  await button(page, 'Import 1 skill').click();
  await card('handbook').getByText('offered by section: leave, travel').waitFor();
  await card('handbook').getByText('1 file read on demand').waitFor();
});

test('a question survives a reload, and the todo list a compaction', async () => {
  await newChat();
  await page.getByRole('combobox', { name: 'Agent' }).selectOption('long-work');
  server.add(
    call('todo', { action: 'add', item: 'Pick a colour|Order paint' }),
    call('ask_user', { question: 'Which colour?', options: 'Sage|Ochre' }),
    call('todo', { action: 'done', item: '1' }),
    filler(900),
    'Yes.',
  );
  await submit(page, 'Plan the hall.');
  await button(page, 'Ochre').waitFor();
  await reload();
  await button(page, 'Ochre').click();
  const panel = page.getByRole('region', { name: 'To do' });
  await panel.getByText('1 of 2 done').waitFor();
  await turnEnded(page);
  await send(page, '/compact');
  await conversation(page)
    .getByText(/Compacted the chat from/)
    .waitFor();
  await send(page, 'Still there?');
  expect(lastRequest()).toMatch(/Plan the hall\..*Which colour\? Ochre.*\[ \] Order paint/);
  expect(await panel.innerText()).toContain('Order paint');
});

test('a huge paste becomes a file, and /each shows progress and keeps its rows on Stop', async () => {
  await newChat();
  await page.getByRole('combobox', { name: 'Agent' }).selectOption('files');
  server.add('One.', 'Two.', 'kettle', hang());
  await send(page, filler(30_000));
  await send(page, filler(30_001));
  await submit(page, '/each pasted What is it about?');
  await expect.poll(() => page.getByRole('progressbar').evaluate((bar) => bar.position)).toBe(0.5);
  await button(page, 'Stop').click();
  await turnEnded(page);
  const rows = await conversation(page).getByRole('row').allInnerTexts();
  expect(rows.slice(1)).toEqual(['pasted/message-1.txt\tkettle']);
});
