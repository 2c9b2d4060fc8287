import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { sandbox } from '../../src/cli/sandbox';
import { report, time } from '../support/bench';
import { conversation, openApp, send } from '../support/browser';
import { longestTask, watchTasks } from '../support/long-tasks';
import { ledger } from '../support/tables';
import { memoryWorkspace } from '../support/workspace';

const QUERY = "SELECT town, SUM(amount) FROM ledger WHERE customer LIKE '%7' GROUP BY town";
const LIBRARIES = {
  papa: 'node_modules/papaparse',
  sqlite: 'node_modules/@sqlite.org/sqlite-wasm/dist',
};

/** Papa Parse, then one prepared INSERT for each row in one transaction, then the query. */
async function floor(context, url, csv) {
  const page = await context.newPage();
  await page.route('**/floor/**', (route) => {
    const [library, file] = new URL(route.request().url()).pathname.split('/').slice(2);
    return route.fulfill(
      file ? { path: `${LIBRARIES[library]}/${file}` } : { body: '', contentType: 'text/html' },
    );
  });
  await page.goto(`${url}floor/`);
  await page.addScriptTag({ url: 'papa/papaparse.min.js' });
  await page.addScriptTag({
    type: 'module',
    content: 'import load from "./sqlite/index.mjs"; window.sqlite = load();',
  });
  await page.waitForFunction(() => window.sqlite);
  const ms = await page.evaluate(
    async ([text, query]) => {
      const db = new (await window.sqlite).oo1.DB();
      const start = performance.now();
      const [header, ...rows] = window.Papa.parse(text, { skipEmptyLines: true }).data;
      db.exec(`CREATE TABLE ledger (${header}); BEGIN`);
      const insert = db.prepare(`INSERT INTO ledger VALUES (${header.map(() => '?')})`);
      for (const row of rows) insert.bind(row).stepReset();
      db.exec('COMMIT');
      db.selectArrays(query);
      return performance.now() - start;
    },
    [csv, QUERY],
  );
  await page.close();
  return ms;
}

/** Megabytes by which the page's processes grow at their peak during `work`. It reads Linux's /proc. */
async function growth(context, work) {
  const session = await context.browser().newBrowserCDPSession();
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  const resident = () =>
    processInfo
      .filter(({ type }) => type === 'renderer')
      .reduce(
        (sum, { id }) =>
          sum + Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, 'utf8'))[1]) / 1000,
        0,
      );
  const before = resident();
  let peak = before;
  const timer = setInterval(() => (peak = Math.max(peak, resident())), 25);
  await work().finally(() => clearInterval(timer));
  return peak - before;
}

test('sql in Chromium, from Send to the end of the turn', async () => {
  const figures = [];
  for (const rows of [100_000, 1_000_000]) {
    const csv = ledger(rows);
    const { page, context, url, close } = await openApp({ webgpu: false, prepare: watchTasks });
    const label = `${rows.toLocaleString('en')} rows`;
    await page
      .getByLabel('Files to add')
      .setInputFiles({ name: 'ledger.csv', mimeType: 'text/csv', buffer: Buffer.from(csv) });
    await page.getByText(/^Added /).waitFor({ timeout: 120_000 });
    await send(page, '/tool list_dir {}');
    await longestTask(page);
    const query = () =>
      time(() => send(page, `/tool sql ${JSON.stringify({ query: QUERY })}`, 200_000));
    let first;
    const memory = await growth(context, async () => (first = await query()));
    await conversation(page).getByRole('cell', { name: 'Turku' }).waitFor();
    const again = await query();
    report(`longest main-thread task, ${label}`, await longestTask(page), {
      unit: 'ms',
      atMost: 100,
    });
    await page.goto('about:blank');
    const plain = await floor(context, url, csv);
    await close();
    report(`Papa Parse and plain inserts, ${label}`, plain, { unit: 'ms' });
    report(`first sql, ${label}`, first, { unit: 'ms' });
    report(`first sql over that floor, ${label}`, first / plain, { unit: 'x', atMost: 3 });
    report(`next sql, ${label}`, again, { unit: 'ms' });
    report(`memory growth, ${label}`, memory, { unit: 'MB' });
    figures.push({ first, memory });
  }
  const [small, large] = figures;
  report('time for ten times the rows', large.first / small.first, { unit: 'x', atMost: 10 });
  report('memory for ten times the rows', large.memory / small.memory, { unit: 'x', atMost: 10 });
});

async function mean(runs, work) {
  return (
    (await time(async () => {
      for (let run = 0; run < runs; run++) await work();
    })) / runs
  );
}

test('scripts and commands under Node', async () => {
  const script = async () =>
    expect((await sandbox.run({ source: 'return input + 1', input: 1 })).value).toBe(2);
  report('first script', await time(script), { unit: 'ms' });
  report('warm script', await mean(200, script), { unit: 'ms', atMost: 5 });

  const notes = Array.from({ length: 10_000 }, (_, i) => [
    `notes/${i % 100}/${i}.txt`,
    `note ${i}\n`.repeat(100),
  ]);
  const [few, many] = [{ 'ledger.csv': ledger(100_000) }, Object.fromEntries(notes)].map(
    (contents) => memoryWorkspace(contents).files,
  );
  const shell = (files, command, expected) => async () => {
    let output = '';
    await sandbox.shell({ command, files, onOutput: (text) => (output += text) });
    expect(output.trim()).toBe(expected);
  };
  report('first command', await time(shell(few, 'echo hi', 'hi')), { unit: 'ms' });
  report('warm command', await mean(50, shell(few, 'echo hi', 'hi')), { unit: 'ms', atMost: 20 });
  report(
    'awk over 100,000 rows',
    await time(shell(few, "awk -F, '$5 == 9 { n++ } END { print n }' ledger.csv", '11111')),
    { unit: 'ms' },
  );
  report('warm command among 10,000 files', await mean(5, shell(many, 'echo hi', 'hi')), {
    unit: 'ms',
  });
  report(
    'grep -r over 10,000 files',
    await time(shell(many, "grep -rl 'note 9999' notes", 'notes/99/9999.txt')),
    { unit: 'ms' },
  );
});
