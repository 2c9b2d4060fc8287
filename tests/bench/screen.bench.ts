import { zipSync } from 'fflate';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { onTestFinished, test } from 'vitest';
import { filesAgent } from '../../src/design/bundled/files';
import { report } from '../support/bench';
import { appFolder, composer, conversation, openApp, send, turnEnded } from '../support/browser';
import { designer } from '../support/design-page';
import { button, importEnded } from '../support/device';
import { filler } from '../support/long-chat';
import { longestTask, watchTasks } from '../support/long-tasks';
import { mirrorFolder, pickModel, useMirror } from '../support/mirror';
import { call, startScriptedServer, useServer } from '../support/scripted-server';
import { answered, chatList, replied, said, storeChat } from '../support/stored-chat';

const LONGEST_TASK = { unit: 'ms', atMost: 100 };

const sentence = 'What do the receipts from last March add up to, by shop? ';
const paragraph = (i) =>
  `Point ${i} is that **receipts** in \`notes.md\` add up, as the totals show:\n\n- one item\n- another item\n\n`;

/** A chat of this many messages, compacted as a real one would be. */
function chatOf(messages) {
  const entries = [];
  for (let i = 0; i < messages / 2; i++) {
    if (i % 20 === 10)
      entries.push({ type: 'compact', keepFrom: entries.length, ledger: 'Notes.' });
    entries.push(said(`What about point ${i}?`), replied(paragraph(i).repeat(2)), answered);
  }
  return entries;
}

async function start() {
  const [app, server] = await Promise.all([
    openApp({ prepare: watchTasks }),
    startScriptedServer(),
  ]);
  onTestFinished(async () => {
    await app.close();
    server.close();
  });
  const devtools = await app.context.newCDPSession(app.page);
  await devtools.send('Performance.enable', { timeDomain: 'threadTicks' });
  const metric = async (wanted) =>
    (await devtools.send('Performance.getMetrics')).metrics.find(({ name }) => name === wanted)
      .value;
  /** Milliseconds of the main thread's own time that `work` takes. */
  async function busy(work) {
    const before = await metric('TaskDuration');
    await work();
    return ((await metric('TaskDuration')) - before) * 1000;
  }
  return { ...app, server, devtools, metric, busy };
}

test('start-up', async () => {
  const prepare = async (context) => {
    await watchTasks(context);
    await context.addInitScript(() =>
      new MutationObserver(() => {
        if (document.getElementById('composer')) window.firstScreen ??= performance.now();
      }).observe(document, { childList: true, subtree: true }),
    );
  };
  const { page, close } = await openApp({ prepare });
  onTestFinished(close);
  const task = await longestTask(page);
  const at = await page.evaluate(() => window.firstScreen);

  // The first screen must appear with every script held back but those that the page names.
  const scripts = readFileSync(join(appFolder, 'index.html'), 'utf8').match(/assets\/[^"]+\.js/g);
  await page.route('**/*.js', (route) => {
    if (scripts.some((path) => route.request().url().endsWith(path))) return route.continue();
  });
  await page.reload();
  await composer(page).fill('Hello');
  const sizes = scripts.map((path) => gzipSync(readFileSync(join(appFolder, path))).length);
  const kilobytes = sizes.reduce((sum, size) => sum + size) / 1000;
  report('gzipped script before the first screen', kilobytes, { unit: 'KB', atMost: 150 });
  report('time to the first screen', at, { unit: 'ms' });
  report('start-up, longest task', task, LONGEST_TASK);
});

test.each([10, 1000, 10_000])('a chat of %i messages', async (messages) => {
  const { page, server, busy } = await start();
  const name = `${messages} messages`;
  await useServer(page, server);
  await storeChat(page, 'Stored', chatOf(messages));
  await page.getByRole('meter').first().waitFor();
  await button(page, 'New chat').click();
  await conversation(page).waitFor({ state: 'detached' });
  await longestTask(page);

  const opening = await chatList(page)
    .getByRole('button', { name: 'Stored' })
    .evaluate(async (link) => {
      const start = performance.now();
      link.click();
      while (!document.querySelector('.markdown')) await new Promise(requestAnimationFrame);
      await new Promise((resolve) => setTimeout(resolve));
      return performance.now() - start;
    });
  report(`${name}: open`, opening, { unit: 'ms', atMost: messages > 1000 ? 1000 : 300 });
  report(`${name}: open, longest task`, await longestTask(page), LONGEST_TASK);

  const typing = async (box) =>
    (await busy(() => box.pressSequentially(sentence, { delay: 40 }))) / sentence.length;
  await page.evaluate(() => {
    const box = Object.assign(document.createElement('textarea'), { id: 'bare' });
    box.style.cssText = 'position: fixed; z-index: 99';
    document.body.append(box);
  });
  report(`${name}: a key in a bare textarea (floor)`, await typing(page.locator('#bare')), {
    unit: 'ms',
  });
  await page.locator('#bare').evaluate((box) => box.remove());
  report(`${name}: a key, with the meter`, await typing(composer(page)), {
    unit: 'ms',
    atMost: 16,
  });

  const reply = Array.from({ length: 25 }, (_, i) => paragraph(i)).join('');
  server.add({ raw: reply, delay: 20 });
  const streaming = await busy(async () => {
    await page.keyboard.press('Enter');
    while (server.requests.length === 0) await page.waitForTimeout(20);
    await page.waitForTimeout(reply.split(/\s+/).length * 20);
    await turnEnded(page);
  });
  report(`${name}: a streamed word`, streaming / reply.split(/\s+/).length, {
    unit: 'ms',
    atMost: 10,
  });
  report(`${name}: typing and streaming, longest task`, await longestTask(page), LONGEST_TASK);

  await conversation(page).hover();
  for (let i = 0; i < 20; i++) await page.mouse.wheel(0, -1500).then(() => page.waitForTimeout(60));
  report(`${name}: scrolling back, longest task`, await longestTask(page), LONGEST_TASK);
  await button(page, 'Inspect').click();
  await page.getByRole('group', { name: /^The exact text/ }).waitFor();
  report(`${name}: inspector, longest task`, await longestTask(page), LONGEST_TASK);
});

test.runIf(mirrorFolder).each([
  [10, 10],
  [1000, 10_000],
  [10_000, 10_000],
])(
  'typing while the model reads ahead: %i messages, %i files (needs THIMBLE_MIRROR)',
  async (messages, files) => {
    const { page, context, busy } = await start();
    await useMirror(context);
    const notes = Array.from({ length: files }, (_, n) => [
      `box ${n % 100}/receipt ${n}.txt`,
      Buffer.from(filler(900 + (n % 200))),
    ]);
    const buffer = Buffer.from(zipSync(Object.fromEntries(notes)));
    await page
      .getByLabel('Files to add')
      .setInputFiles({ name: 'notes.zip', mimeType: '', buffer });
    await importEnded(page);
    // As the Files agent runs on every model but SmolLM2.
    await designer(page).install({ ...filesAgent, name: 'free', aids: { decisions: false } });
    await storeChat(page, 'Stored', chatOf(messages));
    await chatList(page).getByRole('button', { name: 'Stored' }).click();
    await page.getByRole('combobox', { name: 'Agent' }).selectOption('free');
    await pickModel(page, 'SmolLM2-135M');
    await longestTask(page);

    const name = `${messages} messages, ${files} files`;
    const typing = await busy(() => composer(page).pressSequentially(sentence, { delay: 150 }));
    report(`${name}: a key`, typing / sentence.length, { unit: 'ms', atMost: 16 });
    report(`${name}: longest task`, await longestTask(page), LONGEST_TASK);
  },
);

test('memory over 500 steps', async () => {
  const { page, server, devtools, metric } = await start();
  await useServer(page, server, { window: 4096 });
  const content = Array.from({ length: 400 }, (_, i) => `Line ${i} of the notes`).join('\n');
  await send(page, `/tool write_file ${JSON.stringify({ path: 'notes.md', content })}`);
  await button(page, 'New chat').click();
  async function after(turns) {
    for (let turn = 0; turn < turns; turn++) {
      for (const step of [1, 2, 3, 4]) {
        server.add(call('read_file', { path: 'notes.md', offset: step * 60 + turn, limit: 12 }));
      }
      server.add('They are all **lines** of the notes.');
      await send(page, 'Read on');
    }
    await devtools.send('HeapProfiler.collectGarbage');
    return { heap: (await metric('JSHeapUsedSize')) / 1e6, nodes: await metric('Nodes') };
  }
  const early = await after(20);
  await longestTask(page);
  const late = await after(80);
  report('steps taken', server.requests.length, { atLeast: 500 });
  report('heap after 100 steps', early.heap, { unit: 'MB' });
  report('heap after 500 steps', late.heap, {
    unit: 'MB',
    atMost: Math.round(early.heap * 12.5) / 10,
  });
  report('DOM nodes after 500 steps', late.nodes, { atMost: Math.round(early.nodes * 1.25) });
  report('500 steps, longest task', await longestTask(page), LONGEST_TASK);
});
