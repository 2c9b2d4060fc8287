import { unzipSync } from 'fflate';
import { mkdtempSync } from 'node:fs';
import { readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { appReady, goTo, openApp, serveApp } from './browser';
import { pickFiles } from './files-page';

/** A folder that lasts as long as the test. */
export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'thimble-'));
  onTestFinished(() => rm(folder, { recursive: true, maxRetries: 5 }));
  return folder;
}

export const button = (page, name) => page.getByRole('button', { name, exact: true });

/** The bytes of a backup, made on the Device page. */
export async function backUp(page) {
  await goTo(page, 'device');
  const [download] = await Promise.all([
    page.waitForEvent('download', { timeout: 600_000 }),
    button(page, 'Back up everything').click(),
  ]);
  const zip = await readFile(await download.path());
  await download.delete();
  return zip;
}

/** A backup's `files` as text by path, and its `stores` as `[key, value]` pairs by name. */
export function unpack(zip) {
  const members = unzipSync(zip);
  const text = (name) => Buffer.from(members[name]).toString();
  const stores = {};
  for (const { pages } of JSON.parse(text('thimble-backup.json')).databases) {
    for (const { store, name } of pages) (stores[store] ??= []).push(...JSON.parse(text(name)));
  }
  const paths = Object.keys(members).filter((name) => name.startsWith('files/'));
  return { stores, files: Object.fromEntries(paths.map((name) => [name.slice(6), text(name)])) };
}

/** All that is stored, read the way that a user can read it. Ends on the chat page. */
export async function stored(page) {
  const zip = await backUp(page);
  await goTo(page, 'chat');
  return unpack(zip);
}

/** Picks a backup, given as bytes or a path, without confirming it. */
export async function offerBackup(page, zip) {
  await goTo(page, 'device');
  const file = typeof zip === 'string' ? zip : { name: 'backup.zip', mimeType: '', buffer: zip };
  await page.getByLabel('Backup to restore').setInputFiles(file);
}

export const confirmRestore = (page) =>
  page.getByRole('button', { name: /^(Restore|Replace everything)$/ }).click();

export async function restore(page, zip) {
  await offerBackup(page, zip);
  await confirmRestore(page);
  await page.getByText('The backup is restored').waitFor({ timeout: 600_000 });
  await button(page, 'OK').click();
  await goTo(page, 'chat');
}

export async function readyOffline(page) {
  await goTo(page, 'device');
  await page.getByText('Ready to work offline').waitFor({ timeout: 90_000 });
  await goTo(page, 'chat');
}

export async function newTab({ context, url }) {
  const page = await context.newPage();
  await page.goto(url);
  await appReady(page);
  return page;
}

export const databases = (page) =>
  page.evaluate(async () =>
    Object.fromEntries((await indexedDB.databases()).map(({ name, version }) => [name, version])),
  );

/**
 * Sends a message or a command from inside the page, allows what it asks, and resolves the moment that
 * the screen shows it ended, with the status of the last call. `send` polls, which is too coarse here.
 */
export const command = (page, text) =>
  page.evaluate(async (text) => {
    const until = (holds) =>
      new Promise((resolve) => {
        const check = () => holds() && (observer.disconnect(), resolve());
        const observer = new MutationObserver(check);
        observer.observe(document.body, { subtree: true, childList: true, attributes: true });
        check();
      });
    const input = document.querySelector('#composer');
    input.value = text;
    input.dispatchEvent(new Event('input', { bubbles: true }));
    input.form.requestSubmit();
    await Promise.resolve();
    await until(() => {
      document.querySelector('[aria-label="Approval"] .primary')?.click();
      return document.querySelector('[data-busy="false"]');
    });
    const failure = document.querySelector('.foot > [role="alert"]')?.textContent;
    if (failure || !text.startsWith('/tool')) return failure;
    await until(() => document.querySelector('[data-tool]'));
    return [...document.querySelectorAll('[data-tool]')].at(-1).dataset.status;
  }, text);

export const toolCommand = (page, name, args) =>
  command(page, `/tool ${name} ${JSON.stringify(args)}`);

/** Imports files, given by name as text or bytes, and gives what the screen says when it has ended. */
export async function addFiles(page, files) {
  await pickFiles(page, files);
  return importEnded(page);
}

/** Unlike Playwright's waits, this one fails when the page is reloaded. */
export const importEnded = (page) =>
  page.evaluate(async () => {
    let notice;
    while (!(notice = document.querySelector('.toast.notice[role]'))) {
      await new Promise((resolve) => setTimeout(resolve));
    }
    // Left up, it would be taken for the answer to the next change.
    notice.querySelector('button').click();
    return notice.textContent.trim();
  });

export const fileInTree = (page, name) => page.getByRole('treeitem', { name, exact: true });

/** The limit is set before the first page loads, since Chromium remembers how much room it saw. */
export async function openWithQuota(quota) {
  const site = await serveApp();
  onTestFinished(site.close);
  const { origin } = new URL(site.url);
  let session;
  const setQuota = (quotaSize) =>
    session.send('Storage.overrideQuotaForOrigin', { origin, quotaSize });
  async function prepare(context) {
    session = await context.newCDPSession(context.pages()[0]);
    await setQuota(quota);
  }
  const app = await openApp({ url: site.url, profile: temporaryFolder(), webgpu: false, prepare });
  return { ...app, setQuota };
}
