import iconv from 'iconv-lite';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { unzipFiles } from '../../src/formats/zip';
import { seriousFindings } from '../support/axe';
import { appReady, conversation, openApp, send, submit, turnEnded } from '../support/browser';
import { addFiles, button, downloaded, importOutcome, panel, row } from '../support/files-page';
import { startScriptedServer, useServer } from '../support/scripted-server';
import { bytes, fixture } from '../support/workspace';

const scratch = mkdtempSync(join(tmpdir(), 'thimble-'));
let app, page, dialog;

beforeAll(async () => {
  app = await openApp({ profile: join(scratch, 'profile'), webgpu: false });
  ({ page } = app);
  dialog = page.getByRole('dialog');
});
afterEach(async () => {
  if (await dialog.count()) await close();
  expect(app.errors.splice(0)).toEqual([]);
});
afterAll(async () => {
  await app.close();
  rmSync(scratch, { recursive: true });
});

const close = () => button(dialog, 'Close').click();
const shows = (scope, text) => expect.poll(() => scope.innerText()).toContain(text);
const lastCard = () => conversation(page).getByRole('group', { name: 'Changes' }).last();
const command = (name, args) => `/tool ${name} ${JSON.stringify(args)}`;

async function tool(name, args) {
  await send(page, command(name, args));
  const line = conversation(page).locator('[data-tool]').last();
  await line.locator('summary').click();
  await line.locator('pre').first().waitFor();
  return line.textContent();
}

/** A row of the tree, found by name whether or not it is in view. */
async function find(path) {
  await page.getByRole('searchbox', { name: 'Find a file by name' }).fill(path);
  return row(page, path);
}

async function contentOf(path) {
  await (await find(path)).click();
  const content = await downloaded(page, button(dialog, 'Download'));
  await close();
  return content;
}

async function retype(path, text) {
  await (await find(path)).click();
  await button(dialog, 'Edit').click();
  await dialog.getByRole('textbox').fill(text);
  await button(dialog, 'Save').click();
  await dialog.getByText('Saved', { exact: true }).waitFor();
  await close();
}

const letter = 'Chère Zoë,\r\nLe café coûte 3 € à la gare.\r\n';

test('documents from other programs are read, or refused with the cause', async () => {
  const names =
    'reportlab.pdf libreoffice.pdf libreoffice.docx libreoffice.xlsx openpyxl.xlsx scan.pdf locked.pdf locked.xlsx picture.png python.zip';
  const files = Object.fromEntries(names.split(' ').map((name) => [name, fixture(name)]));
  const texts = {
    'letter.txt': iconv.encode(letter, 'win1252'),
    'wide.txt': iconv.encode(`\ufeff${letter}`, 'utf16le'),
  };
  expect(await addFiles(page, { ...files, ...texts })).toBe('Added 13 files.');

  const found = await tool('grep', { pattern: 'Zoë|Carbon|Sum |Locker' });
  for (const line of [
    'reportlab.pdf page 2: Locker  €35',
    'libreoffice.pdf page 1: Zoë proposed',
    'libreoffice.docx:3: Zoë proposed',
    'libreoffice.xlsx:5: Sum | 42',
    'openpyxl.xlsx:6: Carbon | 12',
    'letter.txt:1: Chère Zoë',
    'wide.txt:1: Chère Zoë',
  ])
    expect(found).toContain(line);
  expect(await tool('read_file', { path: 'scan.pdf' })).toContain('is a scan');
  expect(await tool('read_file', { path: 'locked.pdf' })).toContain('password');
  expect(
    await tool('edit_file', { path: 'libreoffice.docx', old_string: 'Zoë', new_string: 'Jo' }),
  ).toContain('would corrupt');
  expect(await tool('search', { query: 'who inspects buoyancy aids' })).toContain(
    '[reportlab.pdf page 3]',
  );
});

test("a turn's edit keeps the encoding, shows its diff, and is undone and redone after a reload", async () => {
  await tool('edit_file', { path: 'letter.txt', old_string: '3 €', new_string: '4 €' });
  await page.reload();
  await appReady(page);
  expect(await lastCard().locator('ins').innerText()).toBe('Le café coûte 4 € à la gare.');
  expect(await seriousFindings(page)).toEqual([]);
  await button(lastCard(), 'Undo').click();
  await button(lastCard(), 'Redo').waitFor();
  expect(iconv.decode(await contentOf('letter.txt'), 'win1252')).toBe(letter);
  await button(lastCard(), 'Redo').click();
  await button(lastCard(), 'Undo').waitFor();
  expect(iconv.decode(await contentOf('letter.txt'), 'win1252')).toBe(letter.replace('3', '4'));
});

test('undo asks before it discards a later edit, which the bin then holds', async () => {
  await retype('letter.txt', 'My own words');
  await button(lastCard(), 'Undo').click();
  await shows(lastCard(), '1 file has changed since: letter.txt');
  await button(lastCard(), 'Undo anyway').click();
  await button(page, 'Bin and history').click();
  await button(dialog, 'Restore letter.txt').click();
  await shows(dialog, 'Restored letter (2).txt');
  expect(await seriousFindings(page)).toEqual([]);
  await close();
  expect(await contentOf('letter (2).txt')).toEqual(bytes('My own words'));
});

test('a delete shows what it would remove, and another tab sees it happen', async () => {
  const other = await app.context.newPage();
  await other.goto(app.url);
  await row(other, 'wide.txt').waitFor();
  await submit(page, command('delete_file', { path: 'wide.txt' }));
  await shows(conversation(page), 'Delete wide.txt');
  await button(page, 'Allow').click();
  await turnEnded(page);
  await row(other, 'wide.txt').waitFor({ state: 'detached' });
  await other.close();
});

test('a dropped folder comes in whole, and everything goes out as a zip', async () => {
  const folder = join(scratch, 'dropped');
  mkdirSync(join(folder, 'empty'), { recursive: true });
  for (let n = 0; n < 120; n++) writeFileSync(join(folder, `${n}.txt`), `file ${n}`);
  const session = await app.context.newCDPSession(page);
  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await session.send('Input.dispatchDragEvent', { type, x: 700, y: 300, data });
  expect(await importOutcome(page)).toBe('Added 120 files.');
  const all = unzipFiles(await downloaded(page, button(page, 'Download everything')));
  expect([all['dropped/119.txt'], all['reportlab.pdf']]).toEqual([
    bytes('file 119'),
    fixture('reportlab.pdf'),
  ]);
});

test('an import that is refused or cancelled adds nothing', async () => {
  const count = () => panel(page).getByRole('heading').innerText();
  const before = await count();
  const pickMade = (files, size) =>
    page.getByLabel('Files to add').evaluate(
      (input, [files, size]) => {
        const transfer = new DataTransfer();
        const megabyte = new Blob([new Uint8Array(size && 1e6)]);
        for (let n = 0; n < files; n++)
          transfer.items.add(new File(Array(size).fill(megabyte), `made-${n}`));
        input.files = transfer.files;
        input.dispatchEvent(new Event('change', { bubbles: true }));
      },
      [files, size],
    );
  await pickMade(2, 251);
  expect(await importOutcome(page)).toBe(
    'made-0 is 251 MB, and a file may be at most 250 MB. Nothing was added.',
  );
  await pickMade(1900, 1);
  await button(page, 'Cancel').click();
  expect(await importOutcome(page)).toBe('Cancelled. Nothing was added.');
  expect(await count()).toBe(before);
});

test('the tree works by keyboard, and a hostile name is only text', async () => {
  const name = '<img src=x onerror=alert(1)>.md';
  await addFiles(page, { [name]: '# Plan\n\n**Bold** step' });
  await find(name);
  await page.getByRole('tree').press('Enter');
  expect(await dialog.locator('strong').innerText()).toBe('Bold');
  expect([
    await dialog.getAttribute('aria-label'),
    await page.locator('img[src=x]').count(),
  ]).toEqual([name, 0]);
  await page.keyboard.press('Escape');
  await page.keyboard.press('F2');
  await dialog.getByRole('textbox').fill('aaa/plan.md');
  await page.keyboard.press('Enter');
  await dialog.waitFor({ state: 'detached' });
  await find('');
  for (const key of ['Home', 'ArrowRight', 'ArrowDown', 'Enter'])
    await page.getByRole('tree').press(key);
  expect(await dialog.getAttribute('aria-label')).toBe('aaa/plan.md');
});

test('a citation in a reply opens the file at that page or line', async () => {
  const server = await startScriptedServer('See reportlab.pdf page 3 and libreoffice.docx:3.');
  try {
    await useServer(page, server);
    await button(page, 'New chat').click();
    await send(page, 'What do reportlab.pdf and libreoffice.docx say?');
    for (const [citation, line] of [
      ['reportlab.pdf page 3', '[page 3]'],
      ['libreoffice.docx:3', 'Zoë proposed a new slipway.'],
    ]) {
      await button(conversation(page), citation).click();
      await expect.poll(() => dialog.locator('mark').innerText()).toBe(line);
      await close();
    }
  } finally {
    await server.close();
  }
});

test('tables and images have previews', async () => {
  await (await find('openpyxl.xlsx')).click();
  await dialog.getByRole('cell', { name: '007' }).waitFor();
  await dialog.getByRole('combobox').selectOption('Paddles');
  await dialog.getByRole('cell', { name: 'Carbon' }).waitFor();
  expect(await seriousFindings(page)).toEqual([]);
  await close();
  await (await find('picture.png')).click();
  await expect.poll(() => dialog.locator('img').evaluate((image) => image.naturalWidth)).toBe(160);
});

test('previews of HTML and SVG run no script and fetch nothing', async () => {
  const bait = `${app.url}bait`;
  const script = `<script>document.body.append('ran'); fetch('${bait}')</script>`;
  await addFiles(page, {
    'page.html': `<meta http-equiv=refresh content="0;${bait}"><link rel=stylesheet href=${bait}><style>p{background:url(${bait})}</style><p>Shown <a href=${bait}>link</a></p><img src=${bait}><form><input name=childNodes><iframe src=${bait}></iframe></form>${script}`,
    'drawing.svg': `<svg xmlns="http://www.w3.org/2000/svg" width="30" height="30"><image href="${bait}" width="9" height="9"/>${script}</svg>`,
  });
  const fetched = [];
  await app.context.route(bait, (route) => (fetched.push(route.request().url()), route.abort()));
  await (await find('page.html')).click();
  const body = dialog.frameLocator('iframe').locator('body');
  await body.getByText('link').click();
  expect((await body.innerText()).trim()).toBe('Shown link');
  await close();
  await (await find('drawing.svg')).click();
  await expect.poll(() => dialog.locator('img').evaluate((image) => image.naturalWidth)).toBe(30);
  expect(fetched).toEqual([]);
  // The trap does catch a request.
  await page.evaluate((url) => fetch(url).catch(() => undefined), bait);
  expect(fetched).toEqual([bait]);
});

test('a linked folder is written only on Apply, and never over a change on disk', async () => {
  // No test can drive the system's picker, so the browser's private folder stands for the disk.
  const onDisk = (writes = {}) =>
    page.evaluate(async (writes) => {
      const folder = await (
        await navigator.storage.getDirectory()
      ).getDirectoryHandle('disk', { create: true });
      window.showDirectoryPicker = async () => folder;
      for (const [name, text] of Object.entries(writes)) {
        const stream = await (await folder.getFileHandle(name, { create: true })).createWritable();
        await stream.write(text);
        await stream.close();
      }
      const found = {};
      for await (const [name, handle] of folder)
        found[name] = await (await handle.getFile()).text();
      return found;
    }, writes);

  const original = await onDisk({ 'a.txt': 'old a', 'b.txt': 'old b', 'c.txt': 'c' });
  await button(page, 'Link a folder on disk').click();
  expect(await importOutcome(page)).toContain('Linked disk');
  await tool('edit_file', {
    path: 'disk/*',
    old_string: 'old',
    new_string: 'new',
    replace_all: true,
  });
  await tool('move_file', { path: 'disk/c.txt', to: 'disk/d.txt' });
  expect(await onDisk()).toEqual(original);

  await onDisk({ 'b.txt': 'THEIR', 'e.txt': 'e' });
  await page.getByRole('button', { name: 'Review 4 changes' }).click();
  await shows(dialog, 'disk/b.txt has changed on disk too');
  await button(dialog, 'Apply to disk').click();
  await shows(dialog, 'Applied, but for 1 conflict.');
  expect(await onDisk()).toEqual({
    'a.txt': 'new a',
    'b.txt': 'THEIR',
    'd.txt': 'c',
    'e.txt': 'e',
  });

  await button(dialog, 'Keep both').click();
  await shows(dialog, 'Both versions are kept.');
  await button(dialog, 'Apply to disk').click();
  await shows(dialog, 'Nothing is staged');
  expect(await onDisk()).toMatchObject({ 'b.txt': 'THEIR', 'b (2).txt': 'new b' });
  await close();
  expect([await contentOf('disk/b.txt'), await contentOf('disk/e.txt')]).toEqual([
    bytes('THEIR'),
    bytes('e'),
  ]);
});
