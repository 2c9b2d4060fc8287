import { expect, test } from 'vitest';
import { loadAgent } from '../../../src/cli/agent';
import { aidsSchema } from '../../../src/core/aids';
import { ablate, ablationsOf } from '../../../src/lab/ablation';
import { diagnoses } from '../../../src/lab/diagnose';
import { secondsLeft } from '../../../src/lab/estimate';
import { readRecord } from '../../../src/lab/record';
import { summarise } from '../../../src/lab/summary';
import { labOn, plainAgent } from '../../support/lab';
import { call, cutOff, fail, hang, scripted } from '../../support/scripted-model';
import { memoryWorkspace } from '../../support/workspace';

const editTask = (name = 'edit') => ({
  [`${name}/task.json`]: {
    turns: ['Make it blue'],
    may_change: ['a.txt'],
    checks: [{ file: 'a.txt', equals: 'blue' }],
  },
  [`${name}/files/a.txt`]: 'red',
  [`${name}/files/b.txt`]: 'keep',
});
const questions = (...names) =>
  Object.fromEntries(
    names.map((name) => [`${name}/task.json`, { turns: [name], checks: [{ answer: 'yes' }] }]),
  );
const edit = (new_string, old_string = 'red') =>
  call('edit_file', { path: 'a.txt', old_string, new_string });
const read = call('read_file', { path: 'a.txt' });

test('each run starts from the task’s own files, and its calls and tokens are counted', async () => {
  const { run, experiment } = labOn(editTask(), { repeats: 2 });
  const [first, second] = await run(
    await scripted(
      ...[read, read, call('paint'), edit('blue', 'zebra crossing'), edit('blue'), read, 'Done.'],
      ...[edit('blue'), 'Done.'],
    ),
  );
  expect(first).toMatchObject({
    task: 'edit',
    passed: true,
    calls: 6,
    redundant: 1,
    invalid: 1,
    errors: 1,
  });
  expect(second).toMatchObject({ passed: true, repeat: 2, calls: 1, errors: 0 });
  expect(first.fixed).toBeGreaterThan(50);
  expect(first.prefilled).toBeGreaterThan(first.fixed);
  expect(first.generated).toBeGreaterThan(second.generated);
  expect(summarise(experiment)).toMatchObject([{ solved: 1, tasks: 1, accuracy: 4 / 7 }]);
  expect(readRecord(JSON.stringify(experiment), 'saved')).toEqual(experiment);
});

test.each([
  ['false_claim', undefined, ['I changed it.']],
  ['false_claim', 'edit_file', [edit('blue', 'zebra crossing'), 'Done.']],
  ['bad_argument', 'edit_file', [edit('green'), 'Done.']],
  ['wrong_tool', 'delete_file', [edit('blue'), call('delete_file', { path: 'b.txt' }), 'Done.']],
  ['repeat', 'read_file', [read, read, read]],
  ['out_of_room', undefined, [cutOff('Well, first of all')]],
  ['unfinished', undefined, ['Which file do you mean?']],
])('a failure is put down to %s in %s', async (cause, tool, steps) => {
  const { run } = labOn(editTask(), { agents: [plainAgent({ limits: { steps: 3 } })] });
  const [trial] = await run(await scripted(...steps));
  expect([trial.passed, trial.cause, trial.tool]).toEqual([false, cause, tool]);
  expect(diagnoses([trial])).toMatchObject([
    { cause, tools: tool ? [{ name: tool, count: 1 }] : [] },
  ]);
});

test('Stop records nothing of the run in hand, and a resume does only what is left', async () => {
  const { run, experiment } = labOn(questions('a', 'b', 'c'));
  const stop = new AbortController();
  const stopping = () => (setTimeout(() => stop.abort()), hang());
  expect(await run(await scripted('yes', stopping), { signal: stop.signal })).toHaveLength(1);
  expect(secondsLeft(experiment)).toBeCloseTo(2 * experiment.trials[0].seconds);
  const trials = await run(await scripted('no', 'yes'));
  expect(trials.map(({ task, passed }) => [task, passed])).toEqual([
    ['a', true],
    ['b', false],
    ['c', true],
  ]);
});

test('a turn past the timeout fails, and the next task runs', async () => {
  const trials = await labOn(questions('a', 'b')).run(await scripted(hang(), 'yes'), {
    timeout: 1,
  });
  expect(trials).toMatchObject([{ passed: false, ended: 'time_limit' }, { task: 'b' }]);
});

test('a model that fails once gets another try, and one that keeps failing spoils no score', async () => {
  const { run, experiment } = labOn(questions('a', 'b', 'c', 'd', 'e'));
  const model = await scripted(fail('hiccup'), 'yes', ...Array(6).fill(fail('The GPU is gone.')));
  await expect(run(model)).rejects.toThrow('The GPU is gone.');
  expect(experiment.trials).toMatchObject([{ task: 'a', passed: true }]);
});

test('a case offers only its own functions, in JSON Schema, and ends at the first call', async () => {
  const parameters = { type: 'dict', properties: { kg: { type: 'float' } }, required: ['kg'] };
  const base = { question: 'Weigh 2 kg', functions: [{ name: 'scale.weigh', parameters }] };
  const model = await scripted.with({ grammar: true })(call('scale.weigh', { kg: 2 }), 'I cannot.');
  const trials = await labOn({
    'cases.json': [
      { ...base, id: 'fits', accepted: [{ 'scale.weigh': { kg: [2.0] } }] },
      { ...base, id: 'none', accepted: [] },
    ],
  }).run(model);
  expect(trials).toMatchObject([{ passed: true, ended: 'answered' }, { passed: true }]);
  expect(model.requests[0].prompt.tools).toMatchObject([
    { name: 'scale.weigh', schema: { type: 'object', properties: { kg: { type: 'number' } } } },
  ]);
});

test('a fixture runs on its files, without the tools that it denies', async () => {
  const fixture = {
    task: 'Read it',
    files: { 'a.txt': 'red' },
    expected: ['file_read'],
    tools_deny: ['file_write'],
  };
  const model = await scripted(read, 'red');
  expect(await labOn({ 'f.json': fixture }).run(model)).toMatchObject([
    { passed: true, errors: 0, expectedCalls: true },
  ]);
  expect(model.requests[0].prompt.tools.map(({ name }) => name)).toEqual([
    'read_file',
    'edit_file',
    'delete_file',
  ]);
});

test('an ablation offers every aid that is on, and none that is off', async () => {
  const aids = Object.keys(aidsSchema.shape);
  const definition = plainAgent({ aids: Object.fromEntries(aids.map((aid, i) => [aid, i > 0])) });
  const parts = ablationsOf(await loadAgent(definition, await memoryWorkspace({})), 'qwen3');
  expect(
    parts
      .filter(({ kind }) => kind === 'aid')
      .map(({ name }) => name)
      .sort(),
  ).toEqual(aids.slice(1).sort());
});

test('each ablated setup lacks exactly its own part in what the model is sent', async () => {
  const definition = plainAgent({ tools: ['read_file'] });
  definition.aids.examples = true;
  const { run, experiment } = labOn(questions('a'), { agents: [definition] });
  const parts = ablationsOf(await loadAgent(definition, await memoryWorkspace({})), 'qwen3');
  experiment.setups = ablate(experiment.setups[0], parts);
  const model = await scripted('yes', 'yes', 'yes', 'yes');
  const trials = await run(model);
  const shown = model.requests.map(({ prompt }) => prompt.tools[0]);
  expect(trials.map(({ setup }, i) => [setup, !!shown[i].description, !!shown[i].example])).toEqual(
    [
      ['plain', true, true],
      ['plain without examples', true, false],
      ["plain without read_file's description", false, true],
      ["plain without read_file's example", true, false],
    ],
  );
});
