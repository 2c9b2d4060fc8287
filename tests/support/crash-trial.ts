import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { expect } from 'vitest';
import { time } from './bench';
import { appReady, openApp, serveApp } from './browser';
import { addFiles, command, newTab, stored, temporaryFolder, toolCommand } from './device';
import { seeded } from './long-chat';
import { startScriptedServer, useServer } from './scripted-server';

const NOTES = 40;
const SUCCESS = /^(ok$|Added)/;

const mapFiles = (files, change) => Object.fromEntries(Object.entries(files).map(change));
const folderOf = (files) =>
  Object.keys(files)
    .find((path) => path.startsWith('notes'))
    ?.split('/')[0];

/** Each gives the files as they should be afterwards, and `start`, which resolves on acknowledgement. */
const changes = {
  edit(page, { files, round }) {
    const [path, edit] = [`${folderOf(files)}/*`, `edit ${round}, end`];
    return {
      after: mapFiles(files, ([name, text]) => [name, text.replace('end', edit)]),
      start: () =>
        toolCommand(page, 'edit_file', {
          path,
          old_string: 'end',
          new_string: edit,
          replace_all: true,
        }),
    };
  },
  move(page, { files, round }) {
    const [path, to] = [folderOf(files), `notes-${round}`];
    return {
      after: mapFiles(files, ([name, text]) => [name.replace(`${path}/`, `${to}/`), text]),
      start: () => toolCommand(page, 'move_file', { path, to }),
    };
  },
  import(page, { files, round, random, mostImported }) {
    const added = { [`big-${round}.txt`]: `line ${round}\n`.repeat(150_000) };
    for (let n = Math.ceil(random() * mostImported); n > 0; n--)
      added[`${round}-${n}.txt`] = `${n}`;
    return { after: { ...files, ...added }, start: () => addFiles(page, added) };
  },
  async compaction(page, { files, round, server }) {
    server.add(...Array(8).fill({ raw: 'Noted, and kept in mind.', delay: 5 }));
    for (const part of ['one', 'two']) await command(page, `Hello, ${round} ${part}. `.repeat(20));
    return { after: files, start: () => command(page, '/compact') };
  },
};

const faults = {
  async reload(app) {
    await app.page.reload();
    await appReady(app.page);
    return app;
  },
  async crash(app, _reopen, { tab }) {
    await Promise.all([
      app.page.waitForEvent('crash'),
      void tab.send('Page.crash').catch(() => {}),
    ]);
    await app.page.close();
    return { ...app, page: await newTab(app) };
  },
  async kill(app, reopen, { processes }) {
    // The browser leads a process group of its own, so this ends it and all its children at once.
    process.kill(-processes.find(({ type }) => type === 'browser').id, 'SIGKILL');
    await app.close().catch(() => {});
    return reopen();
  },
};

async function handlesOn({ context, page }) {
  const browser = await context.browser().newBrowserCDPSession();
  const { processInfo } = await browser.send('SystemInfo.getProcessInfo');
  return { tab: await context.newCDPSession(page), processes: processInfo };
}

/** The log only grows, has no gaps, and agrees with the journal and the screen. */
async function checkChat(page, now, earlier, { kind, acknowledged, applied }) {
  const { entries: records, ...others } = now.stores;
  const log = records.map(([, entry]) => entry);
  expect(records.map(([[, index]]) => index)).toEqual(log.map((_, index) => index));
  expect(log.slice(0, earlier.length)).toEqual(earlier);
  const fresh = log.slice(earlier.length);
  const last = log.findLastIndex(({ type }) => type === 'user');
  const turn = log.slice(last);
  expect(fresh).toContainEqual(expect.objectContaining({ tool: 'write_file', status: 'ok' }));
  if (acknowledged && kind !== 'import') expect(turn.at(-1).type).toBe('end');
  if (acknowledged && kind === 'compaction') {
    expect(fresh).toContainEqual(expect.objectContaining({ ledger: expect.stringMatching(/\S/) }));
  }
  if (turn[0].text.startsWith(`/tool ${kind}_file`)) {
    expect(JSON.stringify(others).includes(turn[0].turn), 'journalled').toBe(applied);
    if (applied) expect(turn.map(({ type }) => type)).toContain('started');
  }
  const unknown = turn.at(-1).type === 'started';
  if (unknown) await page.locator('[data-tool][data-status="unknown"]').last().waitFor();
  return { log, unknown, compacted: fresh.some(({ type }) => type === 'compact') };
}

/**
 * Interrupts one change in each round, and checks all that is stored afterwards. The kinds of change
 * and of fault both go round, so twelve rounds meet every pair. Gives what happened in each round.
 */
export async function crashTrial({ seed, rounds, mostImported = 30, reach = {} }) {
  const random = seeded(seed);
  const [site, server, profile] = [
    await serveApp(),
    await startScriptedServer(),
    temporaryFolder(),
  ];
  const reopen = () => openApp({ url: site.url, profile, webgpu: false });
  let app = await reopen();
  const outcomes = [];
  try {
    await useServer(app.page, server);
    const notes = Array.from({ length: NOTES }, (_, n) => [`n${n}.txt`, `note ${n}, end\n`]);
    await addFiles(app.page, Object.fromEntries(notes));
    await toolCommand(app.page, 'move_file', { path: '*.txt', to: 'notes/' });
    await toolCommand(app.page, 'write_file', { path: 'rounds.log', content: 'start\n' });
    let { files } = await stored(app.page);
    expect(Object.keys(files)).toHaveLength(NOTES + 1);
    // A change that could never succeed would pass every round, so each is first seen through.
    for (const [kind, prepare] of Object.entries(changes)) {
      const change = await prepare(app.page, {
        files,
        round: 'first',
        random,
        server,
        mostImported,
      });
      const took = await time(async () => expect((await change.start()) ?? 'ok').toMatch(SUCCESS));
      reach[kind] ??= took * 1.5;
      files = change.after;
    }
    const first = await stored(app.page);
    expect(first.files).toEqual(files);
    let log = first.stores.entries.map(([, entry]) => entry);
    expect(log.map(({ type }) => type)).toContain('compact');

    for (let round = 0; round < rounds; round++) {
      const kind = Object.keys(changes)[(seed + round) % 4];
      const fault = Object.keys(faults)[(seed + round) % 3];
      const { page } = app;
      // An append would show if it ran twice. It also loads the code, so faults fall on the writing.
      const line = { path: 'rounds.log', content: `${round}\n`, mode: 'append' };
      expect(await toolCommand(page, 'write_file', line)).toBe('ok');
      files = { ...files, 'rounds.log': files['rounds.log'] + line.content };

      const change = await changes[kind](page, { files, round, random, server, mostImported });
      const handles = await handlesOn(app);
      let answer;
      const ended = change.start().then(
        (said) => (answer = said ?? 'ok'),
        () => undefined,
      );
      await Promise.race([ended, sleep((0.2 + 0.8 * random()) * reach[kind])]);
      expect(answer ?? 'ok', 'left alone, the change succeeds').toMatch(SUCCESS);
      app = await faults[fault](app, reopen, handles);
      await ended;
      // A reload can make the call fail first, by cutting off code that it is loading.
      const acknowledged = SUCCESS.test(answer);

      const now = await stored(app.page);
      const applied = isDeepStrictEqual(now.files, change.after);
      const about = `seed ${seed}, round ${round}: ${fault} during ${kind}`;
      expect(now.files, about).toEqual(acknowledged || applied ? change.after : files);
      if (answer === 'error') expect(now.files, `${about}, shown as failed`).toEqual(files);
      const chat = await checkChat(app.page, now, log, { kind, acknowledged, applied });
      [files, log] = [now.files, chat.log];
      const done = kind === 'compaction' ? chat.compacted : applied;
      const outcome = acknowledged ? 'acknowledged' : done ? 'whole' : 'absent';
      // Follows the machine's speed, so that faults keep landing on both sides of the commit.
      reach[kind] *= { acknowledged: 0.7, whole: 1, absent: 1.3 }[outcome];
      outcomes.push({ kind, fault, outcome, unknown: chat.unknown });
    }
    return outcomes;
  } finally {
    await app.close();
    site.close();
    server.close();
  }
}
