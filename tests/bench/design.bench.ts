import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadAgent } from '../../src/cli/agent';
import { bundledAgents } from '../../src/design/bundled/agents';
import { costOf } from '../../src/design/cost';
import { report, time } from '../support/bench';
import { openApp } from '../support/browser';
import { chatWith, onPath } from '../support/design';
import { designer } from '../support/design-page';
import { longestTask, watchTasks } from '../support/long-tasks';
import { scripted } from '../support/scripted-model';
import { memoryWorkspace } from '../support/workspace';

async function median(runs, work) {
  const times = [];
  for (let run = 0; run < runs; run++) times.push(await time(() => work(run)));
  return times.sort((a, b) => a - b)[runs >> 1];
}

const rules = Array.from({ length: 20 }, (_, i) => onPath('deny', `private${i}/**`));

test.each(bundledAgents)('the fixed cost of $name', async ({ name }) => {
  const [agent, model] = [await loadAgent(name, memoryWorkspace()), await scripted()];
  for (const window of [4096, 8192, 32768]) {
    const { fixed, budget } = await costOf(agent, { ...model, window });
    report(`${name} at ${window}`, fixed, { unit: 'tokens', atMost: budget.fixed });
  }
});

test('a call through the dispatcher', async () => {
  const cases = [
    ['no rules', {}, 2],
    ['20 rules and limits', { rules, limits: { tool_calls: 1e6, tokens: 1e9, seconds: 1e5 } }, 5],
    ['a before_tool hook', { hooks: [{ on: 'before_tool', script: 'return;' }] }, 15],
  ];
  for (const [name, agent, atMost] of cases) {
    const chat = await chatWith(agent, { files: { 'a.txt': 'hello' } });
    const ms = await median(501, () => chat.run('read_file', { path: 'a.txt' }));
    expect(chat.calls().at(-1)).toBe('read_file ok');
    report(`read_file with ${name}`, ms, { unit: 'ms', atMost });
  }
});

test.each([1000, 10_000])('rules over a move of %i files', async (count) => {
  const files = Object.fromEntries(
    Array.from({ length: count }, (_, i) => [`a/${i % 50}/${i}.txt`, 'x']),
  );
  const move = async (agent) => {
    const chat = await chatWith(agent, { files });
    const ms = await time(() => chat.run('move_file', { path: 'a', to: 'b' }));
    expect(chat.calls()).toEqual(['move_file ok']);
    return ms;
  };
  report(`moving ${count} files, no rules (the floor)`, await move({}), { unit: 'ms' });
  report(`moving ${count} files, 20 rules`, await move({ rules }), {
    unit: 'ms',
    atMost: count / 10,
  });
});

test("the command line's start", async () => {
  const dir = mkdtempSync(join(tmpdir(), 'thimble-bench-'));
  writeFileSync(join(dir, 'a.txt'), 'hello');
  const node = (...args) => median(9, () => execFileSync('node', args));
  const cli = [join(process.env.THIMBLE_DIST ?? 'dist', 'cli.js'), 'tool', '--dir', dir];
  report('node alone (the floor)', await node('-e', ''), { unit: 'ms' });
  report('thimble tool read_file', await node(...cli, 'read_file', '{"path":"a.txt"}'), {
    unit: 'ms',
    atMost: 300,
  });
  const script = await node(...cli, '--agent', 'support', 'lookup_order', '{"order_id":"A1"}');
  report('thimble tool lookup_order (a script)', script, { unit: 'ms', atMost: 500 });
  rmSync(dir, { recursive: true });
});

test('typing in the editor', async () => {
  const { page, close } = await openApp({ webgpu: false, prepare: watchTasks });
  const ui = designer(page);
  await ui.edit('support', 'Basics');
  await ui.group('Fixed cost').waitFor();
  await longestTask(page);
  const waits = await ui.field('System prompt').evaluate(async (field) => {
    const waits = [];
    for (let key = 0; key < 21; key++) {
      const start = performance.now();
      field.value += ' a';
      field.dispatchEvent(new Event('input', { bubbles: true }));
      await new Promise((changed) =>
        new MutationObserver(changed).observe(document.querySelector('[data-tokens]'), {
          attributes: true,
        }),
      );
      waits.push(performance.now() - start);
    }
    return waits;
  });
  const longest = await longestTask(page);
  await close();
  report('a key to the new fixed cost', waits.sort((a, b) => a - b)[10], {
    unit: 'ms',
    atMost: 150,
  });
  report('longest task while typing (0 is under 50)', longest, { unit: 'ms', atMost: 100 });
});
