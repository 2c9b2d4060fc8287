import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import {
  appFolder,
  appReady,
  goTo,
  openApp,
  serveApp,
  submit,
  turnEnded,
} from '../support/browser';
import {
  button,
  databases,
  newTab,
  readyOffline,
  temporaryFolder,
  toolCommand,
} from '../support/device';
import { becomeNextVersion } from '../support/next-version';

const isNext = (page) =>
  page.evaluate(() => document.querySelector('script[type=module]').src.includes('/next-'));
const versionsStored = (page) =>
  page.evaluate(async () => (await caches.keys()).filter((name) => name.startsWith('thimble-app')));

/** A turn that lasts until the user answers. */
async function startTurn(page) {
  await toolCommand(page, 'write_file', { path: 'old.txt', content: 'old' });
  await submit(page, '/tool delete_file {"path": "old.txt"}');
  await button(page, 'Allow').waitFor();
}

async function checkForUpdates(page) {
  await goTo(page, 'device');
  await button(page, 'Check for updates').click();
}

test('an update waits for the user, leaves a turn alone and never mixes versions', async () => {
  const folder = temporaryFolder();
  cpSync(appFolder, folder, { recursive: true });
  const site = await serveApp({ folder });
  const app = await openApp({ url: site.url, serviceWorkers: 'allow', webgpu: false });
  onTestFinished(() => app.close().then(site.close));
  const working = app.page;
  await readyOffline(working);
  await startTurn(working);
  const other = await newTab(app);

  becomeNextVersion(folder);
  const name = readdirSync(join(folder, 'assets')).find((name) => /DevicePage.*js$/.test(name));
  const [path, whole] = [join(folder, 'assets', name), readFileSync(join(folder, 'assets', name))];
  writeFileSync(path, 'still uploading');
  await checkForUpdates(other);
  await other.getByRole('alert').getByText('could not be fetched and stored').waitFor();
  writeFileSync(path, whole);
  await checkForUpdates(other);
  await button(other, 'Update').waitFor();

  await other.reload();
  await button(other, 'Update').waitFor();
  expect(await isNext(other), 'a reload is not consent').toBe(false);
  expect(await button(working, 'Update').count(), 'no offer during a turn').toBe(0);
  await Promise.all([other.waitForEvent('load'), button(other, 'Update').click()]);
  await appReady(other);
  expect(await isNext(other)).toBe(true);

  await button(working, 'Allow').click();
  await turnEnded(working);
  expect(await isNext(working)).toBe(false);
  // The host no longer has this version's SQL engine, which this tab has not loaded yet.
  expect(await toolCommand(working, 'sql', { query: 'select 1' })).toBe('ok');
  await button(working, 'Update').waitFor();

  await working.close();
  await other.reload();
  await expect.poll(() => versionsStored(other)).toHaveLength(1);
  expect(app.errors).toEqual([]);
});

test('a newer version upgrades the data only after the turn, and the older then leaves it alone', async () => {
  const app = await openApp({ webgpu: false });
  onTestFinished(app.close);
  await startTurn(app.page);
  const newer = await app.context.newPage();
  await newer.goto(`${app.url}manifest.webmanifest`);
  await newer.evaluate(() => {
    const request = indexedDB.open('thimble', 99);
    request.onsuccess = () => (window.upgraded = request.result);
  });
  await button(app.page, 'Allow').click();
  await app.page.getByRole('alertdialog').getByText('newer version').waitFor();
  await newer.waitForFunction(() => window.upgraded);

  const contents = () =>
    newer.evaluate(() => {
      const read = (name) =>
        new Promise((resolve) => {
          window.upgraded.transaction(name).objectStore(name).getAll().onsuccess = ({ target }) =>
            resolve([name, target.result]);
        });
      return Promise.all([...window.upgraded.objectStoreNames].map(read)).then(Object.fromEntries);
    });
  const before = [await contents(), await databases(newer)];
  expect(before[0].entries.slice(-3)).toContainEqual(
    expect.objectContaining({ tool: 'delete_file', status: 'ok' }),
  );
  expect(before[0].entries.at(-1).type).toBe('end');

  await button(app.page, 'Reload').click();
  await app.page.getByRole('alert').getByText('left it untouched').waitFor();
  expect([await contents(), await databases(newer)]).toEqual(before);
});
