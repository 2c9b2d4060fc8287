import { join } from 'node:path';
import { test } from 'vitest';
import { brief } from '../../src/agent/briefing/brief';
import { prepareTurn } from '../../src/agent/prepare';
import { warmTurn } from '../../src/agent/warm';
import { loadAgent } from '../../src/cli/agent';
import { measure } from '../../src/context/meter';
import { entriesOf, memoryLog } from '../../src/core/entry';
import { report } from '../support/bench';
import { replayers } from '../support/replay';
import { recordedTurns, transcriptFolder } from '../support/transcripts';
import { hasWebGpu, WEBGPU_NEEDS } from '../support/webgpu';
import { folderWorkspace, memoryWorkspace } from '../support/workspace';

const { THIMBLE_TASKS: tasks } = process.env;
/** Longer turns are passed over, so that the chat fits a 4k window. */
const LONGEST_TURN = 560;
const STOP_AFTER = 3;
const { signal } = new AbortController();

const sum = (costs, key) => costs.reduce((total, cost) => total + cost[key], 0);
const firstHalf = (text) => text.split(' ', Math.ceil(text.split(' ').length / 2)).join(' ');

/** The turns of one chat. They follow each other, so that each side meets them with its own cache. */
async function drawCases(agent, model) {
  const turns = [];
  for (const turn of recordedTurns(agent.tools)) {
    const { tokens } = await measure(turn.entries, agent, model);
    if (tokens.reduce((a, b) => a + b) <= LONGEST_TURN) turns.push(turn);
  }
  function draw(what, suits) {
    const place = turns.findIndex(suits);
    if (place < 0) throw new Error(`The transcripts hold no turn ${what}.`);
    return turns.splice(place, 1)[0];
  }
  const edit = draw('that edits', ({ calls }) => calls.some(({ name }) => name === 'edit_file'));
  // Turns seldom take five steps, so one goes on with the calls and results of others.
  const long = draw('with a call', ({ calls }) => calls.length > 0);
  const pairs = [long, ...turns.toReversed()].flatMap(({ entries }) =>
    entries.filter((entry) => entry.calls?.length || entry.type === 'result'),
  );
  if (pairs.length < 8) throw new Error('The transcripts hold fewer than four calls.');
  const fiveSteps = [long.entries[0], ...pairs.slice(0, 8), long.entries.at(-1)];
  const short = () => draw('of one or two steps', ({ calls }) => calls.length <= 1);
  return [
    { name: 'a new chat', ...short() },
    { name: 'a five-step turn', ...long, entries: fiveSteps },
    { name: 'a file edit', ...edit },
    { name: '', ...short(), stops: true },
    { name: 'a turn after Stop', ...short() },
    { name: 'edit and resend', ...short(), resends: true },
    { name: 'a turn after clearing', ...short(), clears: true },
  ];
}

/** Plays the cases through Thimble. With `typing`, the page has seen the first half of each message. */
async function play(cases, files, { model, thimble, warmed }, typing) {
  const steps = [];
  let [log, before] = [memoryLog(), []];
  for (const { name, task, entries, stops, resends, clears } of cases) {
    if (resends) log = memoryLog(undefined, before);
    before = [...log.entries];
    // The chat is too short to need clearing, so the mark at which that begins is moved down.
    const compact = clears ? { clear_tokens: 1 } : {};
    const agent = { ...files, definition: { ...files.definition, compact } };
    const workspace = folderWorkspace(join(tasks, 'everyday', task, 'files'));
    const session = { log, agent, model, workspace };
    const [{ text }, ...rest] = entries;
    // A message that is edited is not in the composer.
    if (typing && !resends)
      await warmed(() => warmTurn(session, { entries: before, draft: firstHalf(text) }, signal));
    await prepareTurn(session, text, {}, signal);
    await brief(session);
    await workspace.close();
    if (clears && !entriesOf(log.entries, 'clear').length) throw new Error('Nothing was cleared.');

    for (const entry of rest.filter(({ type }) => type !== 'briefing')) {
      if (entry.type !== 'assistant') await log.append(entry);
      else {
        const stopAfter = stops && entry === entries.at(-1) ? STOP_AFTER : undefined;
        const { reply, replay, cost } = await thimble(log.entries, entry, stopAfter);
        await log.append({ ...entry, text: reply.text, verbatim: reply.verbatim });
        steps.push({ name, replay, ...cost });
      }
    }
  }
  return steps;
}

const describe = (steps) =>
  `${(sum(steps, 'ms') / 1000).toFixed(1)} s, ${sum(steps, 'passes')} passes, ${sum(steps, 'prefilled')} prefilled`;

test.runIf(hasWebGpu && transcriptFolder && tasks)(
  `Thimble against chat.completions (${WEBGPU_NEEDS}, THIMBLE_TRANSCRIPTS and THIMBLE_TASKS)`,
  async () => {
    const agent = await loadAgent('files', memoryWorkspace());
    const { open, stock, reset, close, guesses } = await replayers('SmolLM2-135M', agent);
    const first = await open();
    const cases = await drawCases(agent, first.model);
    const typed = await play(cases, agent, first, true);
    const pasted = await play(cases, agent, await open(), false);
    await reset();
    const theirs = [];
    for (const { name, replay } of typed) theirs.push({ name, ...(await stock(replay)) });
    await close();

    console.log('These times come from a CPU rasteriser, and say nothing about a GPU.');
    console.log(`The library ${guesses ? 'can' : 'cannot'} check guesses.`);
    function compare(name, belongs, atLeast) {
      const [ours, cold, stock] = [typed, pasted, theirs].map((steps) => steps.filter(belongs));
      console.log(
        `${name}: typed ${describe(ours)}; at once ${describe(cold)}; stock ${describe(stock)}`,
      );
      const speedUp = (steps) => sum(stock, 'ms') / sum(steps, 'ms');
      report('speed-up', speedUp(ours), { unit: 'x', atLeast });
      report('speed-up with no head start', speedUp(cold), { unit: 'x' });
    }
    for (const { name, task } of cases.filter(({ name }) => name))
      compare(`${name} (${task})`, (step) => step.name === name, 1);
    compare('all cases', (step) => step.name, 2);
    const sooner = ([{ firstMs }]) => theirs[0].firstMs / firstMs;
    report('first token of a new chat, sooner', sooner(typed), { unit: 'x', atLeast: 3 });
    report('the same with no head start', sooner(pasted), { unit: 'x' });
  },
);

test.runIf(hasWebGpu)(`an edit that copies a paragraph (${WEBGPU_NEEDS})`, async () => {
  const agent = await loadAgent('files', memoryWorkspace());
  const { open, stock, close, guesses } = await replayers('SmolLM2-135M', agent);
  const paragraph =
    'The hall opens at nine on weekdays. Keys are kept by the caretaker, who lives across the lane, and must be returned before dusk. Chairs go back in stacks of six, and the urn is to be emptied and left to dry.';
  const args = {
    path: 'hall.md',
    old_string: paragraph,
    new_string: paragraph.replace('nine', 'ten').replace('six', 'four'),
  };
  const session = {
    log: memoryLog(),
    agent,
    workspace: await memoryWorkspace({ 'hall.md': `# Hall\n\n${paragraph}\n` }),
  };
  const { model, thimble } = await open();
  await prepareTurn(
    { ...session, model },
    'In hall.md: we open at ten, and stack fours.',
    {},
    signal,
  );
  await brief({ ...session, model });
  const edit = { text: '', calls: [{ name: 'edit_file', args }] };
  const { replay, cost } = await thimble(session.log.entries, edit);
  const theirs = await stock(replay);
  await close();
  console.log(`Thimble ${describe([cost])}; stock ${describe([theirs])}`);
  const target = guesses ? { atLeast: 2 } : {};
  const writing = ({ ms, firstMs }) => ms - firstMs;
  report('speed-up after the first token', writing(theirs) / writing(cost), {
    unit: 'x',
    ...target,
  });
});
