import { test } from 'vitest';
import { compactNow, makeRoom } from '../../src/agent/make-room';
import { measure } from '../../src/context/meter';
import { project } from '../../src/context/project';
import { recall } from '../../src/context/recall';
import { entriesOf } from '../../src/core/entry';
import { filesAgent } from '../../src/design/bundled/files';
import { report, time } from '../support/bench';
import { filler, noAids, seeded, startLongChat } from '../support/long-chat';
import { call } from '../support/scripted-model';

const STEPS = 50;
const random = seeded(7);
const text = (least, most) =>
  filler(least + Math.floor(random() * (most - least)), 'prose', random);
const files = Object.fromEntries(
  Array.from({ length: 60 }, (_, i) => [`n${i}.md`, text(300, 4000)]),
);

/** Each turn of a chat: how many files the model reads, and whether the message is briefed. */
const CHATS = {
  'one read a turn, briefed': { reads: 1, briefing: true },
  'four reads a turn': { reads: 4 },
  'one turn of reads': { reads: STEPS - 1 },
  'talk alone': { reads: 0 },
};

test.each(Object.entries(CHATS))('prefill: %s', async (name, { reads, briefing = false }) => {
  const steps = Array.from({ length: STEPS }, (_, i) =>
    i % (reads + 1) < reads ? call('read_file', { path: `n${i}.md` }) : text(100, 500),
  );
  const agent = { tools: filesAgent.tools, aids: { ...noAids, briefing } };
  const chat = await startLongChat({ files, steps, agent });
  while (chat.model.requests.length < STEPS) await chat.send(text(60, 200));

  // What entered is each message once, at its full size, and the fixed prompt once. Stubs and ledgers are overhead.
  const { session } = chat;
  const plain = chat.entries.filter(({ type }) => type !== 'clear' && type !== 'compact');
  const entered = (await measure(plain, session.agent, session.model)).meter.total;
  const usages = entriesOf(chat.entries, 'assistant').map(({ usage }) => usage);
  const sum = (of) => usages.reduce((total, usage) => total + of(usage), 0);
  const events = `${chat.ofType('clear').length} clearings, ${chat.ofType('compact').length} compactions`;
  report(
    `${name} (${events}): prefilled for each token that entered`,
    sum((it) => it.prefilled) / entered,
    { atMost: 2 },
  );
  report('  the same with no cache', sum((it) => it.prefilled + it.reused) / entered);
});

test.each([2000, 20_000])('a chat of %i entries', async (size) => {
  const steps = Array.from({ length: 800 }, (_, i) =>
    i % 2 ? text(100, 300) : call('read_file', { path: `n${(i / 2) % 60}.md` }),
  );
  const chat = await startLongChat({ files, steps, agent: { tools: filesAgent.tools } });
  const { session, entries } = chat;
  while (entries.length < 2000) await chat.send(text(60, 200));
  // A longer history is the same turns again, followed by one compaction.
  const turns = structuredClone(
    entries.filter(({ type }) => type !== 'clear' && type !== 'compact'),
  );
  while (entries.length < size) entries.push(...structuredClone(turns));
  const { signal } = new AbortController();
  const room = await makeRoom(session, signal);

  const each = async (work) =>
    (await time(async () => {
      for (let i = 0; i < 50; i++) await work();
    })) / 50;
  const { agent, model } = session;
  const limit = { unit: 'ms', atMost: (5 * size) / 2000 };
  report(
    `${size} entries: floor, one pass over the log`,
    await each(() => entries.filter(({ type }) => type === 'user')),
    { unit: 'ms' },
  );
  report(`${size} entries: projection`, await each(() => project(entries, agent, model)), limit);
  report(
    `${size} entries: projection and meter`,
    await each(() => measure(entries, agent, model)),
    limit,
  );

  // Copies, as after a reload, so that nothing is cached.
  const cold = structuredClone(entries);
  const task = { unit: 'ms', ...(size === 2000 && { atMost: 100 }) };
  report(
    `${size} entries: first recall`,
    await time(() => recall(cold, 'Which kettle was copper?', room, model)),
    task,
  );
  const log = { entries: cold, append: async (entry) => void cold.push(entry) };
  await log.append({ type: 'user', text: '/compact' });
  report(
    `${size} entries: first compaction`,
    await time(() => compactNow({ ...session, log }, '', signal)),
    task,
  );
});
