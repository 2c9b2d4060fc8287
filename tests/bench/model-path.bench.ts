import { test } from 'vitest';
import { loadAgent } from '../../src/cli/agent';
import { oldResults } from '../../src/context/clearing';
import { measure } from '../../src/context/meter';
import { report } from '../support/bench';
import { replayers } from '../support/replay';
import { recordedTurns, transcriptFolder } from '../support/transcripts';
import { hasWebGpu, WEBGPU_NEEDS } from '../support/webgpu';
import { memoryWorkspace } from '../support/workspace';

/** Longer turns are passed over, so that the chat fits a 4k window. */
const LONGEST_TURN = 560;
const STOP_AFTER = 3;

const sum = (costs, key) => costs.reduce((total, cost) => total + cost[key], 0);

test.runIf(hasWebGpu && transcriptFolder)(
  `Thimble against chat.completions (${WEBGPU_NEEDS}, and THIMBLE_TRANSCRIPTS)`,
  async () => {
    const agent = await loadAgent('files', await memoryWorkspace({}));
    const { model, thimble, stock, warm, reset, close } = await replayers('SmolLM2-135M', agent);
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
    const middle = (turn) =>
      turn.entries.filter((entry) => entry.calls?.length || entry.type === 'result');
    const pairs = [long, ...turns.toReversed()].flatMap(middle);
    if (pairs.length < 8) throw new Error('The transcripts hold fewer than four calls.');
    const opening = long.entries.filter(({ type }) => type === 'user' || type === 'briefing');
    const fiveSteps = [...opening, ...pairs.slice(0, 8), long.entries.at(-1)];
    const short = () => draw('of one or two steps', ({ calls }) => calls.length <= 1);

    // The cases follow each other in one chat, so that each side meets them with a cache of its own.
    let log = [];
    const steps = [];
    async function play(name, { task, entries }, stopAfter) {
      for (const entry of entries) {
        if (entry.type !== 'assistant') log.push(entry);
        else {
          const stops = stopAfter && entry === entries.at(-1) ? stopAfter : undefined;
          const { reply, replay, cost } = await thimble(log, entry, stops);
          log.push({ ...entry, text: reply.text, verbatim: reply.verbatim });
          steps.push({ name, task, replay, ours: cost });
        }
      }
    }

    const start = performance.now();
    await warm(log);
    const warmMs = performance.now() - start;
    await play('a new chat', short());
    await play('a five-step turn', { ...long, entries: fiveSteps });
    await play('a file edit', edit);
    await play('', short(), STOP_AFTER);
    const beforeLast = log.length;
    await play('a turn after Stop', short());
    log = log.slice(0, beforeLast);
    await play('edit and resend', short());
    const next = short();
    const [message, ...rest] = next.entries;
    log.push(message);
    // The chat is too short to need clearing, so it is cleared as if it were over its budget.
    const measured = await measure(log, agent, model);
    const full = { ...measured, budget: { ...measured.budget, input: 0 } };
    log.push({ type: 'clear', stubs: oldResults(log, full, agent) });
    if (!log.at(-1).stubs.length) throw new Error('There was nothing to clear.');
    await play('a turn after clearing', { ...next, entries: rest });

    await reset();
    for (const step of steps) step.theirs = await stock(step.replay);
    await close();

    console.log('These times come from a CPU rasteriser, and say nothing about a GPU.');
    const timed = steps.filter(({ name }) => name);
    function compare(name, cases, atLeast) {
      const sides = ['ours', 'theirs'].map((side) => cases.map((step) => step[side]));
      const [ours, theirs] = sides.map(
        (costs) =>
          `${(sum(costs, 'ms') / 1000).toFixed(1)} s, ${sum(costs, 'passes')} passes, ` +
          `${sum(costs, 'prefilled')} prefilled`,
      );
      console.log(`${name}: Thimble ${ours}; stock ${theirs}`);
      report(`${name}, speed-up`, sum(sides[1], 'ms') / sum(sides[0], 'ms'), {
        unit: 'x',
        atLeast,
      });
    }
    for (const name of new Set(timed.map((step) => step.name))) {
      const cases = timed.filter((step) => step.name === name);
      compare(`${name} (${cases[0].task})`, cases, 1);
    }
    compare('all cases', timed, 2);
    const [{ ours, theirs }] = timed;
    report('first token of a new chat, sooner', theirs.firstMs / ours.firstMs, {
      unit: 'x',
      atLeast: 3,
    });
    report('the same with no time to warm', theirs.firstMs / (ours.firstMs + warmMs), {
      unit: 'x',
    });
  },
);
