import { expect, test } from 'vitest';
import { exportChat } from '../../../src/state/chat/export';
import { rowsOf } from '../../../src/state/chat/rows';

const user = (text) => ({ type: 'user', text, turn: text, agent: 'files' });
const reply = (text, ...names) => ({
  type: 'assistant',
  text,
  calls: names.map((name) => ({ name, args: {} })),
  promptTokens: 9,
});
const result = (content, more) => ({ type: 'result', status: 'ok', content, ...more });
const end = (reason) => ({ type: 'end', reason });
const kinds = (rows) => rows.map(({ kind }) => kind).join(' ');

test('each call is shown with its own result and decisions', () => {
  const audit = { type: 'audit', by: 'user', outcome: 'allowed' };
  const rows = rowsOf([
    user('tidy'),
    reply('', 'read_file', 'delete_file'),
    result('text'),
    audit,
    result('gone', { changes: [{ kind: 'deleted', path: 'a' }] }),
    { type: 'clear', stubs: [{ entry: 2, text: 'cleared' }] },
    reply('Done.'),
    end('answered'),
  ]);
  expect(kinds(rows)).toBe('user call call note reply end');
  expect(rows[1]).toMatchObject({ result: { content: 'text' }, audits: [], cleared: true });
  expect(rows[2]).toMatchObject({ result: { content: 'gone' }, audits: [audit], cleared: false });
  expect(rows[5]).toMatchObject({ changed: true, reply: 'Done.', until: 8 });
  expect(new Set(rows.map(({ key }) => key)).size).toBe(rows.length);
});

test('a turn that went on after a failure has one ending', () => {
  const rows = rowsOf([user('hi'), end('model_failed'), reply('Hello.'), end('answered')]);
  expect(kinds(rows)).toBe('user reply end');
  expect(rows[2].entry.reason).toBe('answered');
});

test('a turn cut short tells a call that had begun from one that had not', () => {
  const log = [user('go'), reply('', 'write_file')];
  expect(rowsOf(log).at(-1)).toMatchObject({ kind: 'end', waiting: true, changed: false });
  const [, call, ending] = rowsOf([...log, { type: 'started' }]);
  expect([call.started, ending.changed, ending.waiting]).toEqual([true, true, undefined]);
});

test('a reply that was sent back is not shown as an answer', () => {
  const rows = rowsOf([user('go'), reply('I did it.'), { type: 'nudge', text: 'No change.' }]);
  expect(kinds(rows)).toBe('user note end');
  expect([rows[1].withdrawn, rows[2].reply]).toEqual(['I did it.', '']);
});

test('a result cannot break out of its block in an export, nor a title out of its file name', () => {
  const log = [
    user('read'),
    reply('', 'read_file'),
    result('```\n# Not a heading'),
    end('answered'),
  ];
  const { name, content } = exportChat({ title: '../Über: plans' }, log, 'md');
  expect(name).toBe('Über-plans.md');
  expect(content).toContain('````\nread_file {}\n\n```\n# Not a heading\n````');
});
