import { zipSync } from 'fflate';
import { randomBytes } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { report, time } from '../support/bench';
import { openApp } from '../support/browser';
import { backUp, importEnded, restore, temporaryFolder, unpack } from '../support/device';
import { filler } from '../support/long-chat';
import { answered, replied, said, storeChat } from '../support/stored-chat';

const many = (count, make) => Object.fromEntries(Array.from({ length: count }, (_, n) => make(n)));
const notes = (count) =>
  many(count, (n) => [`f${n % 100}/${n}.txt`, Buffer.from(filler(900 + (n % 200)))]);

const cases = [
  { name: '20 files, 20 messages', files: () => notes(20), turns: 10, seconds: 2 },
  { name: '10,000 files, 1,000 messages', files: () => notes(10_000), turns: 500, seconds: 10 },
  {
    name: 'four 50 MB files',
    files: () => many(4, (n) => [`${n}.bin`, randomBytes(50e6)]),
    turns: 1,
    seconds: 10,
  },
];

async function start() {
  let longest = 0;
  async function prepare(context) {
    await context.exposeFunction('longTask', (duration) => (longest = Math.max(longest, duration)));
    await context.addInitScript(() => {
      const note = (list) => list.getEntries().forEach(({ duration }) => window.longTask(duration));
      new PerformanceObserver(note).observe({ type: 'longtask' });
    });
  }
  const { page, close } = await openApp({ profile: temporaryFolder(), webgpu: false, prepare });
  onTestFinished(close);
  return { page, takeLongest: () => ([longest] = [0, longest])[1] };
}

test.each(cases)('$name', async ({ name, files: make, turns, seconds }) => {
  const [files, folder] = [make(), temporaryFolder()];
  const [source, backup] = [join(folder, 'files.zip'), join(folder, 'backup.zip')];
  const floor = await time(() =>
    writeFileSync(source, zipSync(files, { level: 0 }), { flush: true }),
  );
  const from = await start();
  await from.page.getByLabel('Files to add').setInputFiles(source);
  expect(await importEnded(from.page)).toMatch(/^Added/);
  const turn = () => [said(filler(100)), replied(filler(400)), answered];
  await storeChat(from.page, 'Long', Array.from({ length: turns }, turn).flat());
  // The search index is built soon after a start, and is not what is timed here.
  await from.page.waitForTimeout(8000);

  let zip;
  from.takeLongest();
  const backingUp = await time(async () => (zip = await backUp(from.page)));
  const longest = from.takeLongest();
  expect(Object.keys(unpack(zip).files)).toHaveLength(Object.keys(files).length);
  writeFileSync(backup, zip);
  const to = await start();
  to.takeLongest();
  const restoring = await time(() => restore(to.page, backup));

  report(`${name}: floor, zipping the files in Node`, floor / 1000, { unit: 's' });
  report(`${name}: back up`, backingUp / 1000, { unit: 's', atMost: seconds });
  report(`${name}: restore and reload`, restoring / 1000, { unit: 's', atMost: seconds });
  report(`${name}: longest task, backing up`, longest, { unit: 'ms', atMost: 100 });
  report(`${name}: longest task, restoring`, to.takeLongest(), { unit: 'ms', atMost: 100 });
});
