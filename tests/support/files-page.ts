import { readFileSync } from 'node:fs';
import { bytes } from './workspace';

export const panel = (page) => page.getByRole('region', { name: 'Files', exact: true });
export const row = (page, name) => page.getByRole('treeitem', { name, exact: true });
export const button = (scope, name) => scope.getByRole('button', { name, exact: true });

/** Waits for the outcome of an import, and gives its words. */
export async function importOutcome(page, timeout) {
  const toast = page.locator('.toast[role]');
  const text = await toast.innerText({ timeout });
  // Good news goes by itself, so the button may be gone already.
  await button(toast, 'Dismiss').evaluateAll(([dismiss]) => dismiss?.click());
  return text;
}

/** Adds files through the picker. */
export async function pickFiles(page, files) {
  const picked = Object.entries(files).map(([name, content]) => ({
    name,
    mimeType: '',
    buffer: Buffer.from(bytes(content)),
  }));
  await page.getByLabel('Files to add').setInputFiles(picked);
}

export const addFiles = (page, files) => pickFiles(page, files).then(() => importOutcome(page));

/** The bytes that a click downloads. */
export async function downloaded(page, control) {
  const [download] = await Promise.all([page.waitForEvent('download'), control.click()]);
  return new Uint8Array(readFileSync(await download.path()));
}
