import { unzipSync, zipSync } from 'fflate';
import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { seriousFindings } from '../support/axe';
import { appReady, goTo, openApp } from '../support/browser';
import {
  addFiles,
  backUp,
  button,
  confirmRestore,
  databases,
  newTab,
  offerBackup,
  openWithQuota,
  restore,
  stored,
  unpack,
} from '../support/device';
import { fillProfile, SECRETS } from '../support/full-profile';

const fixture = readFileSync('tests/fixtures/stored/backup-1.zip');

async function start() {
  const app = await openApp({ webgpu: false });
  onTestFinished(app.close);
  return app;
}

const withoutDate = ({ files, stores }) => ({
  files,
  stores: {
    ...Object.fromEntries(Object.entries(stores).filter(([, records]) => records.length > 0)),
    settings: stores.settings.filter(([key]) => key !== 'device:last-backup'),
  },
});

test('everything but secrets goes into one zip, and comes back whole in an empty profile', async () => {
  const from = await start();
  await fillProfile(from.page);
  const zip = await backUp(from.page);
  const everything = Buffer.concat(Object.values(unzipSync(zip))).toString();
  for (const secret of Object.values(SECRETS)) expect(everything).not.toContain(secret);
  const saved = unpack(zip);
  for (const store of [
    'journal',
    'bin',
    'chats',
    'entries',
    'skills',
    'agents',
    'suites',
    'runs',
  ]) {
    expect(saved.stores[store], store).not.toHaveLength(0);
  }

  const { page, errors } = await start();
  await restore(page, zip);
  expect(withoutDate(await stored(page))).toEqual(withoutDate(saved));
  expect([...from.errors, ...errors]).toEqual([]);
});

test('a restore asks, and replaces everything or nothing', async () => {
  const app = await start();
  const { page } = app;
  await addFiles(page, { 'mine.txt': 'mine' });
  const names = await databases(page);
  const unchanged = async () => {
    expect((await stored(page)).files).toEqual({ 'mine.txt': 'mine' });
    await expect.poll(() => databases(page)).toEqual(names);
  };

  await offerBackup(page, Buffer.from('not a zip'));
  await page.getByRole('alert').getByText('not a Thimble backup').waitFor();

  // The files are in by the time that the last page is missed.
  const members = unzipSync(fixture);
  const last = JSON.parse(Buffer.from(members['thimble-backup.json']))
    .databases.at(-1)
    .pages.at(-1);
  await offerBackup(page, Buffer.from(zipSync({ ...members, [last.name]: Buffer.from('[]') })));
  await page.getByRole('dialog').getByText('It replaces what is here now: 1 file').waitFor();
  expect(await seriousFindings(page)).toEqual([]);
  await confirmRestore(page);
  await page.getByRole('alert').getByText('damaged').waitFor();
  await unchanged();

  // Reloaded with all written but the switch, which is kept waiting by a write of the test's own.
  const other = await newTab(app);
  await other.evaluate(() => {
    function watch(database) {
      const store = database.transaction('generations', 'readwrite').objectStore('generations');
      const hold = () => {
        store.get('state').onsuccess = ({ target }) =>
          target.result.discard.length > 0 ? hold() : watch(database);
      };
      hold();
    }
    indexedDB.open('thimble-generations').onsuccess = ({ target }) => watch(target.result);
  });
  await offerBackup(page, fixture);
  await confirmRestore(page);
  await expect.poll(async () => Object.keys(await databases(page))).toHaveLength(5);
  await page.goto('about:blank');
  await other.close();
  await page.goto(app.url);
  await appReady(page);
  await unchanged();

  const bystander = await newTab(app);
  await restore(page, fixture);
  expect((await stored(page)).files).toEqual(unpack(fixture).files);
  await bystander.getByRole('alertdialog').getByText('restored from a backup').waitFor();
  await expect.poll(async () => Object.keys(await databases(page))).toHaveLength(3);

  await goTo(page, 'device');
  await button(page, 'Erase everything…').click();
  await button(page, 'Erase').click();
  await page.getByText('Everything was erased').waitFor();
  const { files, stores } = await stored(page);
  expect([files, stores.chats]).toEqual([{}, undefined]);
});

test('a backup that does not fit is refused, and nothing changes', async () => {
  const { page, close } = await openWithQuota(2e6);
  onTestFinished(close);
  await addFiles(page, { 'big.bin': randomBytes(1.2e6) });
  const zip = await backUp(page);
  await offerBackup(page, zip);
  await confirmRestore(page);
  await page.getByRole('alert').getByText('make room for both').waitFor();
  expect((await stored(page)).files).toEqual(unpack(zip).files);
});
