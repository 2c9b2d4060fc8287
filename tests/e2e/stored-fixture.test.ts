import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { mainSchema } from '../../src/storage/database';
import { filesSchema } from '../../src/workspace/schema';
import { conversation, goTo, openApp, serveApp } from '../support/browser';
import { backUp, button, fileInTree, restore, stored, toolCommand } from '../support/device';
import { fillProfile } from '../support/full-profile';
import { dumpDatabases, loadDatabases } from '../support/raw-databases';
import { chatList } from '../support/stored-chat';

const FOLDER = 'tests/fixtures/stored';
const ENTRY_TYPES =
  'user briefing decision assistant started result nudge skill unload clear compact audit end'.split(
    ' ',
  );
const numbers = readdirSync(FOLDER).flatMap((name) => /^data-(\d+)\.json$/.exec(name)?.[1] ?? []);
const dataOf = (number) => JSON.parse(readFileSync(`${FOLDER}/data-${number}.json`, 'utf8'));
const next = process.env.THIMBLE_NEW_FIXTURE;

async function start(options) {
  const app = await openApp({ webgpu: false, ...options });
  onTestFinished(app.close);
  return app;
}

test.runIf(next)('a new fixture is made', async () => {
  const { page } = await start();
  await fillProfile(page);
  const data = await page.evaluate(dumpDatabases);
  const { entries } = data.find(({ name }) => name === 'thimble').stores;
  expect([...new Set(entries.records.map(([, { type }]) => type))].sort()).toEqual(
    ENTRY_TYPES.toSorted(),
  );
  // A released fixture is never written again.
  writeFileSync(`${FOLDER}/data-${next}.json`, JSON.stringify(data), { flag: 'wx' });
  writeFileSync(`${FOLDER}/backup-${next}.zip`, await backUp(page), { flag: 'wx' });
});

test('the present version of each database has a fixture', () => {
  const saved = numbers.flatMap(dataOf).map(({ name, version }) => `${name} ${version}`);
  for (const { name, migrations } of [mainSchema, filesSchema]) {
    expect(saved).toContain(`${name} ${migrations.length}`);
  }
});

async function expectWhole({ page, errors }, number) {
  const before = dataOf(number).find(({ name }) => name === 'thimble').stores;
  const { files, stores } = await stored(page);
  expect(Object.keys(files).sort()).toEqual([
    'café.md',
    'fees.csv',
    'large.txt',
    'log.txt',
    'post/letter.pdf',
  ]);
  expect([files['café.md'], files['large.txt']]).toEqual([
    '# Menu\n\ncocoa\n',
    'wave\n'.repeat(60_000),
  ]);
  expect(stores.entries).toHaveLength(before.entries.records.length);

  await chatList(page).getByRole('button').first().click();
  await conversation(page).getByRole('button', { name: 'Undo' }).last().click();
  await expect.poll(async () => (await stored(page)).files['café.md']).toBe('# Menu\n\ntea\n');
  expect(await toolCommand(page, 'read_file', { path: 'post/letter.pdf' })).toBe('ok');
  await button(page, 'Bin and history').click();
  await page.getByRole('dialog').getByText('old.txt').first().waitFor();
  await page.keyboard.press('Escape');
  await fileInTree(page, 'fees.csv').waitFor();

  for (const [name, text] of Object.entries({
    skills: 'tide-tables',
    agents: 'harbour',
    models: 'scripted',
  })) {
    await goTo(page, name);
    await page.getByRole('main').getByText(text).first().waitFor();
  }
  await goTo(page, 'lab');
  await page.getByRole('button', { name: /buoys/ }).last().click();
  await page.getByRole('region', { name: 'Tasks solved' }).getByText('1 of 1').first().waitFor();
  expect(errors).toEqual([]);
}

test.each(numbers)('stored data %s opens whole', async (number) => {
  const site = await serveApp();
  onTestFinished(site.close);
  async function prepare(context) {
    const page = await context.newPage();
    await page.goto(`${site.url}manifest.webmanifest`);
    await page.evaluate(loadDatabases, dataOf(number));
    await page.close();
  }
  await expectWhole(await start({ url: site.url, prepare }), number);
});

test.each(numbers)('backup %s restores whole', async (number) => {
  const app = await start();
  await restore(app.page, `${FOLDER}/backup-${number}.zip`);
  await expectWhole(app, number);
});
