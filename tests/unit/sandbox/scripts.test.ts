import { expect, test } from 'vitest';
import { sandbox } from '../../../src/cli/sandbox';
import { memoryWorkspace } from '../../support/workspace';

const run = (source, request = {}) => sandbox.run({ source, input: null, ...request });
const access = (contents, rights = {}) => ({
  files: { source: memoryWorkspace(contents).files, writable: true, ...rights },
});

test('a script takes input and vars, logs, and returns JSON', async () => {
  const source = 'console.log("got", input); return { sum: input.a + 1, who: vars.who };';
  expect(await run(source, { input: { a: 1 }, vars: { who: 'Zoë' } })).toEqual({
    value: { sum: 2, who: 'Zoë' },
    logs: ['got {"a":1}'],
    operations: [],
  });
});

test('nothing is left for the next script', async () => {
  await run('globalThis.left = 1; Array.prototype.map = null;');
  expect((await run('return [typeof left].map(String)')).value).toEqual(['undefined']);
});

test('faults name their line', async () => {
  await expect(run('const a = 1;\n\na.b.c')).rejects.toThrow(/^Line 3: TypeError/);
  await expect(run('await 1;\nthrow new Error("No such order")')).rejects.toThrow(
    'Line 2: Error: No such order',
  );
  await expect(run('\nawait files.read("gone.txt")', access({}))).rejects.toThrow(
    /^Line 2: .*gone\.txt/,
  );
  expect(await sandbox.check('let a;\nlet = = 1;\nreturn a')).toMatch(/^Line 2: SyntaxError/);
  expect(await sandbox.check('for (;;) await files.list()')).toBeUndefined();
});

test('writes show at once to the script, and come back as operations', async () => {
  const request = access({ 'a.txt': 'one', 'b.txt': 'two' });
  const { value, operations } = await run(
    `await files.write('new/c.txt', await files.read('a.txt'));
     await files.move('b.txt', 'new/b.txt');
     files.remove('a.txt');
     return files.list('**/*.txt');`,
    request,
  );
  expect(value).toEqual(['new/b.txt', 'new/c.txt']);
  expect(operations.map(({ kind, path }) => `${kind} ${path}`)).toEqual([
    'move b.txt',
    'delete a.txt',
    'create new/c.txt',
  ]);
  expect(await request.files.source.stat('a.txt')).toBeDefined();
});

test('a large file arrives whole', async () => {
  const text = `${'é-'.repeat(1_500_000)}end`;
  const { value } = await run(
    'const text = await files.read("big.txt"); return [text.length, text.slice(-5)]',
    access({ 'big.txt': text }),
  );
  expect(value).toEqual([text.length, 'é-end']);
});

test('file access is only what was granted', async () => {
  const contents = { 'in/a.txt': 'a', 'secret.txt': 's' };
  const within = access(contents, { within: 'in' });
  await expect(run('return files.read("secret.txt")')).rejects.toThrow('no file access');
  await expect(
    run('await files.write("x", "")', access(contents, { writable: false })),
  ).rejects.toThrow('only read');
  await expect(run('return files.read("in/../secret.txt")', within)).rejects.toThrow('outside in/');
  await expect(run('await files.copy("secret.txt", "in/b")', within)).rejects.toThrow(
    'outside in/',
  );
  expect((await run('return files.list()', within)).value).toEqual(['in/a.txt']);
});

test.each([
  ['a loop', 'for (;;) try { for (;;); } catch {}', /time limit/, 200],
  ['a regex', '/(a+)+$/.test("a".repeat(60) + "b")', /time limit/, 200],
  ['a chain of promises', 'for (;;) await 1', /time limit/, 200],
  ['recursion', 'const f = () => f() + 1; f()', /stack overflow/i],
  ['deep JSON', 'JSON.parse("[".repeat(1e6))', /stack overflow/i],
  [
    'allocation',
    'const all = []; for (;;) all.push(new Uint8Array(1e7))',
    /memory limit of 128 MB/,
  ],
  [
    'small allocations',
    'const all = new Uint8Array(1.1e8); let a; for (;;) a = { a }',
    /memory limit of 128 MB/,
  ],
  ['printing', 'for (;;) console.log("x".repeat(1e5))', /output limit/],
  ['a wait', 'await new Promise(() => {})', /never settles/],
])('%s without end is stopped, and the next script runs', async (_, source, message, timeoutMs) => {
  await expect(run(source, { timeoutMs })).rejects.toThrow(message);
  expect((await run('return 1')).value).toBe(1);
});

test('a script that is busy holds up no other, and can be aborted', async () => {
  const controller = new AbortController();
  const busy = sandbox.run({ source: 'for (;;);', input: null }, controller.signal);
  expect((await run('return 2')).value).toBe(2);
  controller.abort(new Error('Enough'));
  await expect(busy).rejects.toThrow('Enough');
});
