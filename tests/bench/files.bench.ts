import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { zipFiles } from '../../src/formats/zip';
import { report, time } from '../support/bench';
import { conversation, openApp, send } from '../support/browser';
import { button, importOutcome, row } from '../support/files-page';
import { seeded } from '../support/long-chat';
import { longestTask, watchTasks } from '../support/long-tasks';

const MINUTES = 600_000;
const SIZES = (process.env.THIMBLE_FILE_COUNTS ?? '10000,100000').split(',').map(Number);
const scratch = mkdtempSync(join(tmpdir(), 'thimble-'));
afterAll(() => rmSync(scratch, { recursive: true }));

/** Files of 1 KB, in folders of 100, in 20,000 made-up words with the frequencies of a language. */
function writeFolder(count) {
  const random = seeded(count);
  const syllable = () =>
    'bdfgklmnprstv'[Math.floor(random() * 13)] + 'aeiou'[Math.floor(random() * 5)];
  const words = Array.from({ length: 20_000 }, () => syllable() + syllable() + syllable());
  const sentence = (length) =>
    Array.from({ length }, () => words[Math.floor(words.length ** random()) - 1]).join(' ');
  const folder = join(scratch, `files-${count}`);
  const zipped = {};
  for (let n = 0; n < count; n++) {
    const place = join(folder, `box-${Math.floor(n / 100)}`);
    if (n % 100 === 0) mkdirSync(place, { recursive: true });
    const text = Array.from({ length: 13 }, () => `${sentence(11)}.`).join('\n');
    const content = Buffer.from(`${n % 500 ? 'usual' : 'needle'}\n${text}\n`);
    writeFileSync(join(place, `note-${n}.txt`), content);
    zipped[`zipped/box-${Math.floor(n / 100)}/note-${n}.txt`] = content;
  }
  writeFileSync(`${folder}.zip`, zipFiles(zipped));
  return { folder, questions: Array.from({ length: 20 }, () => sentence(12)) };
}

/** Lets the page call the files worker as the app does, and start another one with cold caches. */
const reachWorker = (context) =>
  context.addInitScript(() => {
    window.Worker = new Proxy(Worker, {
      construct(Plain, [url, options]) {
        if (String(url).includes('workspace-worker'))
          window.startWorker = () => new Plain(url, options);
        return new Plain(url, options);
      },
    });
    window.ask = (worker, path, ...args) =>
      new Promise((resolve, reject) => {
        worker.onmessage = ({ data }) =>
          data.type === 'RAW' ? resolve(data.value) : reject(data.value.value);
        const argumentList = args.map((value) => ({ type: 'RAW', value }));
        worker.postMessage({ id: 'bench', type: 'APPLY', path: path.split('.'), argumentList });
      });
    window.timed = async (work) => {
      const start = performance.now();
      return [await work(), performance.now() - start];
    };
  });

const open = (name) =>
  openApp({
    profile: join(scratch, name),
    webgpu: false,
    prepare: (context) => Promise.all([watchTasks(context), reachWorker(context)]),
  });

/** The floors, on the files in the input: reading them, plain batched puts, and one getAll with a scan. */
const floors = (input) =>
  input.evaluate(async ({ files: list }) => {
    const done = (target, event = 'onsuccess') =>
      new Promise((resolve) => (target[event] = () => resolve(target.result)));
    const opening = indexedDB.open('floor');
    opening.onupgradeneeded = () => opening.result.createObjectStore('files');
    const database = await done(opening);
    const files = [...list];
    const cost = { reading: 0, puts: 0 };
    window.contents = [];
    for (let start = 0; start < files.length; start += 500) {
      const batch = files.slice(start, start + 500);
      const [buffers, reading] = await timed(() =>
        Promise.all(batch.map((file) => file.arrayBuffer())),
      );
      const [, puts] = await timed(() => {
        const transaction = database.transaction('files', 'readwrite', { durability: 'strict' });
        const store = transaction.objectStore('files');
        batch.forEach((file, n) => store.put(new Uint8Array(buffers[n]), file.webkitRelativePath));
        return done(transaction, 'oncomplete');
      });
      window.contents.push(...buffers);
      cost.reading += reading;
      cost.puts += puts;
    }
    const decoder = new TextDecoder();
    const [found, scan] = await timed(async () => {
      const all = await done(database.transaction('files').objectStore('files').getAll());
      return all.filter((bytes) => /needle/i.test(decoder.decode(bytes))).length;
    });
    return { ...cost, scan, found };
  });

async function throughDefaultBackend(page) {
  await page.evaluate(
    readFileSync('node_modules/@isomorphic-git/lightning-fs/dist/lightning-fs.min.js', 'utf8'),
  );
  return page.evaluate(async () => {
    const fs = new window.LightningFS('default').promises;
    const paths = window.contents.map((_, n) => `/${n}`);
    await Promise.all(
      paths.map((path, n) => fs.writeFile(path, new Uint8Array(window.contents[n]))),
    );
    const [, ms] = await timed(async () => {
      for (const path of paths) /needle/i.test(await fs.readFile(path, 'utf8'));
    });
    return ms;
  });
}

const coldGrepThenSearch = (page, questions) =>
  page.evaluate(async (questions) => {
    const worker = startWorker();
    await ask(worker, 'open', { channel: 'bench' });
    // This loads the code and the list of names, and reads no file.
    await ask(worker, 'workspace.documents.grep', { pattern: 'x', include: 'none', limit: 1 });
    const grep = (pattern) =>
      timed(() =>
        ask(worker, 'workspace.documents.grep', { pattern, ignoreCase: true, limit: 100 }),
      );
    const search = (query) =>
      timed(() => ask(worker, 'workspace.documents.search', query, { limit: 8 }));
    const [{ files }, cold] = await grep('needle');
    const [, indexing] = await search('needle');
    const [, regex] = await grep('need+le$');
    const searches = [];
    for (const question of questions) searches.push((await search(question))[1]);
    worker.terminate();
    return {
      found: files.length,
      cold,
      regex,
      indexing,
      search: searches.sort((a, b) => a - b)[questions.length - 2],
    };
  }, questions);

/** Megabytes that the page's process holds, its workers included. Linux only. */
async function rendererMemory(context) {
  const session = await context.browser().newBrowserCDPSession();
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  const peak = ({ id }) =>
    Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, 'utf8'))[1]) / 1000;
  return Math.max(...processInfo.filter(({ type }) => type === 'renderer').map(peak));
}

const perFile = {};

test.each(SIZES)('%i files of 1 KB', async (count) => {
  const { folder, questions } = writeFolder(count);
  const { page, context, close } = await open(`profile-${count}`);
  const say = (name, value, options = {}) =>
    report(`${count} files: ${name}`, value, { unit: 'ms', ...options });
  try {
    const input = page.getByLabel('Folder to add');
    // The pick is held back, so that neither side is timed on the browser's own listing of the folder.
    const pick = async () => {
      await page.evaluate(() =>
        addEventListener('change', (event) => event.stopPropagation(), {
          capture: true,
          once: true,
        }),
      );
      await input.setInputFiles(folder, { timeout: MINUTES });
    };
    await pick();
    await longestTask(page);
    const importing = await time(async () => {
      await input.dispatchEvent('change');
      await page.locator('.toast[role]').waitFor({ timeout: MINUTES });
    });
    expect(await importOutcome(page)).toBe(`Added ${count.toLocaleString('en')} files.`);

    say('longest task in the import', await longestTask(page), { atMost: 100 });

    await row(page, `files-${count}`).click();
    for (const key of ['End', 'ArrowRight', 'Home']) await page.getByRole('tree').press(key);
    await page.getByRole('searchbox', { name: 'Find a file by name' }).pressSequentially('note-99');
    say('longest task in the tree', await longestTask(page), { atMost: 100 });
    await send(page, '/tool search {"query":"needle"}', MINUTES);
    await send(page, '/tool grep {"pattern":"needle"}', MINUTES);
    say('longest task in search and grep', await longestTask(page), { atMost: 100 });
    const memory = process.platform === 'linux' ? await rendererMemory(context) : 0;

    const ours = await coldGrepThenSearch(page, questions);
    await pick();
    const floor = await floors(input);
    expect([ours.found, floor.found]).toEqual([count / 500, count / 500]);
    const unzipping = await time(async () => {
      await page.getByLabel('Files to add').setInputFiles(`${folder}.zip`);
      await page.locator('.toast[role]').waitFor({ timeout: MINUTES });
    });
    expect(await importOutcome(page)).toBe(`Added ${count.toLocaleString('en')} files.`);
    say('import from a zip', unzipping);
    say('import from a zip over the puts alone', unzipping / floor.puts, { unit: 'x', atMost: 2 });
    say('import from a folder', importing);
    say('floor, reading the files', floor.reading);
    say('floor, batched puts', floor.puts);
    say('import from a folder over the puts alone', importing / floor.puts, { unit: 'x' });
    say('import from a folder over reading and puts', importing / (floor.reading + floor.puts), {
      unit: 'x',
      atMost: 2,
    });
    say('grep, nothing cached', ours.cold);
    say('grep with a regex, cached', ours.regex);
    say('floor, getAll and a scan', floor.scan);
    say('grep over its floor', ours.cold / floor.scan, { unit: 'x', atMost: 2 });
    // Filling the default backend takes time quadratic in the number of files.
    if (count <= 10_000)
      say(
        "grep against lightning-fs's default backend",
        (await throughDefaultBackend(page)) / ours.cold,
        { unit: 'x faster', atLeast: 5 },
      );
    say('building the index', ours.indexing);
    say('search, 95th percentile', ours.search, { atMost: 50 });
    say('peak memory', memory, { unit: 'MB' });

    for (const [name, value] of Object.entries({
      import: importing,
      grep: ours.cold,
      index: ours.indexing,
      memory,
    })) {
      // A quarter is allowed for the noise between two runs.
      if (perFile[name])
        say(`${name} per file, against the smaller run`, value / count / perFile[name], {
          unit: 'x',
          atMost: 1.25,
        });
      perFile[name] ??= value / count;
    }
  } finally {
    await close();
  }
});

test('a change to 1,000 files, and a 50 MB file', async () => {
  const { page, close } = await open('profile-large');
  async function measure(name, work) {
    await longestTask(page);
    report(name, await time(work), { unit: 'ms' });
    report(`${name}, longest task`, await longestTask(page), { unit: 'ms', atMost: 100 });
  }
  const tool = (name, args) => async () => {
    await send(page, `/tool ${name} ${JSON.stringify(args)}`, MINUTES);
    expect(await page.locator('[data-tool]').last().getAttribute('data-status')).toBe('ok');
  };
  try {
    await page.getByLabel('Folder to add').setInputFiles(writeFolder(1000).folder);
    await importOutcome(page);
    await tool('list_dir', {})();
    await measure(
      'editing 1,000 files',
      tool('edit_file', { path: '**/*.txt', old_string: '.', new_string: '!', replace_all: true }),
    );
    await measure('undoing that', async () => {
      await button(conversation(page), 'Undo').click();
      await button(conversation(page), 'Redo').waitFor();
    });

    const path = join(scratch, 'large.log');
    writeFileSync(
      path,
      `${'A line of fifty bytes, in a very long log of them\n'.repeat(1_000_000)}The end\n`,
    );
    await measure('50 MB: import', async () => {
      await page.getByLabel('Files to add').setInputFiles(path);
      await importOutcome(page, MINUTES);
    });
    await measure('50 MB: open and go to the end', async () => {
      await row(page, 'large.log').click();
      await page.getByLabel('Go to line').fill('1000001');
      await page.keyboard.press('Enter');
      await page.getByText('The end', { exact: true }).waitFor();
      await page.keyboard.press('Escape');
    });
    await measure('50 MB: grep', tool('grep', { pattern: 'The end', path: 'large.log' }));
    await measure('50 MB: read_file', tool('read_file', { path: 'large.log', offset: 999_990 }));
    await measure(
      '50 MB: edit_file',
      tool('edit_file', { path: 'large.log', old_string: 'The end', new_string: 'Over' }),
    );
  } finally {
    await close();
  }
});
