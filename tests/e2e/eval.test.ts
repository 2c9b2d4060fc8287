import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { parseCsv } from '../../src/formats/csv';
import { fileSet, plainAgent } from '../support/lab';
import { startScriptedLlama } from '../support/scripted-llama';

const cli = resolve(process.env.THIMBLE_DIST ?? 'dist', 'cli.js');
const cwd = mkdtempSync(join(tmpdir(), 'thimble-eval-'));
let server;
let requests = 0;

const DELETE =
  '<tool_call>\n{"name": "delete_file", "arguments": {"path": "old.txt"}}\n</tool_call>';

beforeAll(async () => {
  const files = fileSet({
    'suite/ask/task.json': { level: 1, turns: ['Sum?'], checks: [{ answer: '42' }] },
    'suite/tidy/task.json': {
      level: 2,
      turns: ['Tidy'],
      may_change: ['old.txt'],
      checks: [{ absent: 'old.txt' }],
    },
    'suite/tidy/files/old.txt': 'old',
    'keen.json': plainAgent({ name: 'keen', system_prompt: 'Be keen.', tools: ['delete_file'] }),
    'idle.json': plainAgent({ name: 'idle', system_prompt: 'Be idle.', tools: ['delete_file'] }),
  });
  for (const [path, data] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), data);
  }
  server = await startScriptedLlama((prompt) => {
    requests++;
    if (prompt.includes('Sum?')) return '=6*7, so 42';
    return prompt.includes('Be keen.') && !prompt.includes('<tool_response>') ? DELETE : 'Done.';
  });
});
afterAll(() => (server.close(), rmSync(cwd, { recursive: true })));

const thimbleEval = (line) =>
  new Promise((done) =>
    execFile(
      'node',
      [cli, 'eval', ...line.split(' '), '--server', server.url],
      { cwd },
      (error, stdout, stderr) => done({ code: error?.code ?? 0, stdout, stderr }),
    ),
  );

test('two agents are compared, and the JSON has one object for each run', async () => {
  const { code, stdout, stderr } = await thimbleEval(
    'suite --agent keen.json,idle.json --repeats 2 --jobs 2 --json --keep kept',
  );
  expect(code, stderr).toBe(0);
  const runs = JSON.parse(stdout);
  expect(runs).toHaveLength(8);
  expect(runs.filter(({ passed }) => !passed)).toMatchObject(
    Array(2).fill({ task: 'tidy', agent: 'idle', cause: 'false_claim' }),
  );
  expect(runs[0]).not.toHaveProperty('entries');
  expect(stderr).toMatch(
    /idle against keen, on 2 tasks: −50 points .* could be noise\n {2}lost: tidy/,
  );
  expect(readFileSync(join(cwd, 'suite/tidy/files/old.txt'), 'utf8')).toBe('old');
  expect(readFileSync(join(cwd, 'kept/idle/tidy/1/files/old.txt'), 'utf8')).toBe('old');
});

test('a saved experiment is not run twice, is never replaced, and can be compared with', async () => {
  await thimbleEval('suite --agent idle.json --save idle-run.json');
  const before = requests;
  const again = await thimbleEval('suite --agent idle.json --save idle-run.json --transcripts');
  expect(requests).toBe(before);
  expect(JSON.parse(again.stdout)[0].entries[0]).toMatchObject({ type: 'user', text: 'Sum?' });
  expect(await thimbleEval('suite --agent keen.json --save idle-run.json')).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/different experiment/),
  });
  const { stdout } = await thimbleEval(
    'suite --agent keen.json --levels 2 --against idle-run.json',
  );
  expect(stdout).toMatch(/keen against idle in idle-run.json, on 1 task: \+100 points/);
});

test('an ablation has a row for each part, and a reply is no formula in the CSV', async () => {
  const { stdout } = await thimbleEval(
    'suite --agent keen.json --only ^a --ablate descriptions --csv',
  );
  expect(parseCsv(stdout).rows.map((row) => row[2])).toEqual([
    'setup',
    'keen',
    "keen without delete_file's description",
  ]);
  expect(stdout).toContain("'=6*7");
});

test.each([
  ['nowhere', /nowhere does not exist/],
  ['suite --only zebra', /No task of suite fits/],
  ['suite --repeats 0', /whole number from 1/],
  ['suite --agent keen.json --ablate briefing', /briefing is not on for keen/],
])('eval %s is refused', async (line, message) => {
  expect(await thimbleEval(line)).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringMatching(message),
  });
});
