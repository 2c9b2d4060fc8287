import { expect, test } from 'vitest';
import { guided } from '../../../support/guided';

const runs = {
  'runs.csv': 'day,km,goal,note\n2025-05-01,1,2,\n2025-06-15,10,5,wet\n2025-07-30,100,5,\n',
};

test.each([
  ['km after June', ['after'], "SUM(km) FROM t WHERE day >= '2025-06-01'", '**100**'],
  ['km in June', ['during'], "SUM(km) FROM t WHERE day >= '2025-06-01'", '**10**'],
  ['km from May to July', [], "SUM(km) FROM t WHERE day BETWEEN '2025' AND '2026'", '**111**'],
  ['km with no note', [], 'SUM(km) FROM t WHERE note IS NULL', '**101**'],
  ['km when over the goal', [], 'SUM(km) FROM t WHERE km > goal', '**110**'],
  [
    'share of km that was wet',
    [],
    "SUM(km) / (SELECT SUM(km) FROM t) FROM t WHERE note = 'wet'",
    '**9%**',
  ],
  ['km by month', [], 'month, SUM(km) FROM t GROUP BY month', '2025-06: 10\n'],
])('a table is asked for %s', async (request, answers, draft, expected) => {
  const chat = await guided(runs, ['calculate', ...answers], [draft]);
  await chat.send(`${request} in runs.csv`);
  expect(chat.reply).toContain(expected);
});

test('a folder of like files is summed as a table, in its own way of writing numbers', async () => {
  const bill = (sum) => `Shop: Nord\nBetrag: ${sum} €\n`;
  const files = {
    'post/a.txt': bill('1.200,50'),
    'post/b.txt': bill('3,25'),
    'post/c.txt': bill('10,00'),
  };
  const chat = await guided(files, ['calculate'], ['SUM(betrag) FROM t']);
  await chat.send('total Betrag of post');
  expect(chat.reply).toMatch(/\*\*1213.75\*\*[^]*3 files in post/);
  expect(await chat.paths()).toHaveLength(3);
});

test('rows that another table lacks are found by a query', async () => {
  const files = {
    'all.csv': 'name,age\nAna,1\nBo,2\nCy,3\n',
    'came.csv': 'name,day\nAna,4\nCy,5\n',
  };
  const chat = await guided(files, ['look'], ['ones who did not come']);
  await chat.send('who of all.csv is not in came.csv?');
  expect(chat.reply).toMatch(/^name: \*\*Bo\*\*/);
});

test("a file that only a page's markup names is not unused", async () => {
  const files = { 'art/a b.png': '', 'art/c.png': '', 'page.html': '<img src="art/a%20b.png">' };
  const chat = await guided(files, ['list'], ['unused ones']);
  await chat.send('which of art is spare?');
  expect(chat.reply).toMatch(/^1 file .*\n\n- art\/c.png$/);
});

test.each([
  ['ones not signed', 'which of forms are not signed?', 'forms/b.txt'],
  ['ones not signed', 'which of forms are unsigned?', 'forms/b.txt'],
])('"%s" answers "%s"', async (said, request, path) => {
  const files = { 'forms/a.txt': 'signed', 'forms/b.txt': 'unsigned', 'forms/c.txt': 'signed' };
  const chat = await guided(files, ['list'], [said, 'It is forms/b.txt.']);
  await chat.send(request);
  expect(chat.reply).toContain(path);
  expect(chat.reply).not.toContain('forms/a.txt');
});

test('of entries that answer alike, only the one of the time meant is shown to the model', async () => {
  const files = {
    '2021-03.txt': 'The toll is 4.',
    '2024-01.txt': 'The toll is 6.',
    '2022-09.txt': 'The toll is 5.',
  };
  const chat = await guided(files, ['look', 'latest'], ['It is 6.']);
  await chat.send('what is the toll now?');
  const { attachments } = chat.entries.find(({ type }) => type === 'briefing');
  expect(attachments.map(({ path }) => path)).toEqual(['2024-01.txt']);
});

test('mentions in a file are counted by code', async () => {
  const chat = await guided({ 'f.log': 'halt halt\nok\nhalt\n' }, ['count', 'count', 'mentions']);
  await chat.send('how often is halt in f.log?');
  expect(chat.reply).toBe('f.log has 3 mentions of "halt".');
});

test('an answer that rests on no file says so', async () => {
  const chat = await guided({ 'f.txt': 'x' }, ['look'], ['', 'It is Oslo.']);
  await chat.send('capital of Norway?');
  expect(chat.reply).toBe('It is Oslo.\n\nThis is not from your files.');
});

test('a result that a hook withholds is not worded into the reply', async () => {
  const hooks = [{ on: 'after_tool', script: 'return { deny: "Private." };' }];
  const chat = await guided(runs, ['calculate'], ['SUM(km) FROM t'], { agent: { hooks } });
  await chat.send('total km in runs.csv');
  expect(chat.results.join()).toContain('withheld');
  expect(chat.reply).not.toContain('111');
});
