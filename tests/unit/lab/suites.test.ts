import { expect, test } from 'vitest';
import { zipFiles } from '../../../src/formats/zip';
import { memoryFiles } from '../../../src/workspace/memory-files';
import { taskFromChat } from '../../../src/lab/tasks/from-chat';
import { checkSuiteSize, importSuite } from '../../../src/lab/tasks/import-suite';
import { suiteFiles } from '../../../src/lab/tasks/suite-files';
import { fileSet } from '../../support/lab';

const spec = { turns: ['hello'], checks: [{ answer: 'hi' }] };
const oneCase = { id: 'c1', question: 'Ring', functions: [{ name: 'ring' }], accepted: [] };
const mixed = fileSet({
  'set/a/task.json': `\ufeff${JSON.stringify(spec)}`,
  'set/a/files/task.json': 'not a task',
  'set/a/files/cafe\u0301.bin': new Uint8Array([255, 0, 13, 10]),
  'set/._a': 'resource fork',
  'set/.replio/eval/look.json': { task: 'Look', files: { 'x/y.txt': 'y' }, expected: ['glob'] },
  'set/cases.jsonl': `${JSON.stringify(oneCase)}\r\n\r\n`,
  'set/package.json': { name: 'other data' },
});

test('tasks, fixtures and cases are found at any depth, and a task keeps its bytes', () => {
  const { tasks } = importSuite('set', mixed);
  expect(tasks.map(({ name, format }) => [name, format])).toEqual([
    ['a', 'outcome'],
    ['look', 'fixture'],
    ['c1', 'case'],
  ]);
  expect(tasks[0].files).toEqual(
    fileSet({ 'café.bin': new Uint8Array([255, 0, 13, 10]), 'task.json': 'not a task' }),
  );
});

test('an exported suite imports as the same tasks', () => {
  const suite = importSuite('set', mixed);
  const again = importSuite('set.zip', { 'set.zip': zipFiles(suiteFiles(suite)) });
  expect(again).toMatchObject(suite);
});

test.each([
  [{ 'notes.md': 'x' }, /holds no tasks/],
  [{ 'a/task.json': '{"turns": [' }, /a\/task.json is not valid JSON/],
  [{ 'a/task.json': { ...spec, checks: [] } }, /a\/task.json: checks: .*at least one check/],
  [{ 'a/task.json': { ...spec, checks: [{ answer: '(' }] } }, /\( is not a regular expression/],
  [{ 'a/task.json': { ...spec, checks: [{ file: 'a', equal: 'x' }] } }, /checks.0: A check is/],
  [
    { 'a/task.json': { ...spec, checks: [{ file: 'a', same_as: 'b' }] } },
    /b, which is not in files/,
  ],
  [{ 'f.json': { task: 'x' } }, /f.json: .*cannot fail/],
  [{ 'f.json': { task: 'x', verifier: { must_includ: [] } } }, /must_includ/],
  [{ 'f.json': { task: 'x', expected: [], files: { '../out': '' } } }, /outside the workspace/],
  [{ 'c.jsonl': `${JSON.stringify(oneCase)}\n{` }, /c.jsonl, line 2/],
  [{ 'c.json': [oneCase, oneCase] }, /Two tasks are called c1/],
])('%j is refused with its cause', (files, message) => {
  expect(() => importSuite('set', fileSet(files))).toThrow(message);
});

test('a suite past the size limit is refused before it is read', () => {
  expect(() => checkSuiteSize([{ size: 200_000_001 }])).toThrow(/limit/);
});

const turn = (text, reply, result = {}) => [
  { type: 'user', text },
  { type: 'result', content: '', ...result },
  { type: 'assistant', text: reply, calls: [] },
  { type: 'end', reason: 'answered' },
];

test('a chat that changed files becomes a task that starts from before the change', async () => {
  const { one, two, three, moved } = fileSet({ one: '1', two: '2', three: '3', moved: 'm' });
  const task = await taskFromChat(
    [
      ...turn('Count up!', 'Done', { changes: [{}] }),
      ...turn('Again, and move', 'Done', { changes: [{}] }),
    ],
    memoryFiles({ 'n.txt': three, 'to.txt': moved, 'other.txt': one }),
    [
      { path: 'n.txt', before: one, after: two },
      { path: 'n.txt', before: two, after: three },
      { path: 'from.txt', before: moved },
      { path: 'to.txt', after: moved },
    ],
  );
  expect(task.name).toBe('count-up');
  expect(task.files).toEqual({ 'n.txt': one, 'from.txt': moved, 'other.txt': one });
  expect(task.spec).toEqual({
    turns: ['Count up!', 'Again, and move'],
    may_change: ['n.txt', 'from.txt', 'to.txt'],
    checks: [
      { file: 'n.txt', equals: '3' },
      { absent: 'from.txt' },
      { file: 'to.txt', same_as: 'from.txt' },
    ],
  });
});

test.each([
  ['In 2024 you spent 1,250.50.', '', '(?<!\\d)1,?250\\.50(?!\\d)'],
  ['Apparently it was Okonkwo.', 'paid by: Okonkwo', 'Okonkwo'],
])('the reply %j is checked for its new fact', async (reply, content, answer) => {
  const task = await taskFromChat(
    turn('What about 2024?', reply, { content }),
    memoryFiles({}),
    [],
  );
  expect(task.spec.checks).toEqual([{ answer }]);
});
