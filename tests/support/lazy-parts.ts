import { expect } from 'vitest';
import { conversation, goTo } from './browser';
import { addFiles, button, fileInTree, stored, toolCommand } from './device';
import { letter } from './full-profile';

/** Uses each part of the app that loads on first use. */
export async function useLazyParts(page) {
  await addFiles(page, {
    'letter.pdf': letter,
    'fees.csv': 'boat,fee\nTern,1200\nGull,34\n',
    'menu.md': '# Tea\n',
  });
  expect(await toolCommand(page, 'read_file', { path: 'letter.pdf' })).toBe('ok');
  expect(await toolCommand(page, 'search', { query: 'keeper' })).toBe('ok');
  expect(await toolCommand(page, 'sql', { query: 'select sum(fee) from fees' })).toBe('ok');
  await conversation(page)
    .getByRole('cell', { name: /1,?234/ })
    .waitFor();
  expect(
    await toolCommand(page, 'bash', { command: 'tail -1 fees.csv; js -e "console.log(6 * 707)"' }),
  ).toBe('ok');

  await fileInTree(page, 'menu.md').click();
  await button(page, 'Edit').last().click();
  await page.locator('.cm-content').getByText('Tea').waitFor();
  await page.getByRole('dialog').getByRole('button', { name: 'Close' }).click();
  for (const name of ['models', 'agents', 'skills', 'lab']) {
    await goTo(page, name);
    await page.getByRole('heading', { level: 1 }).waitFor();
  }
  const results = JSON.stringify((await stored(page)).stores.entries);
  expect(results).toContain('lighthouse keeper');
  expect(results).toMatch(/Gull,34\\n4242/);
}
