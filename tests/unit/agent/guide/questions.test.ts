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

const slips = {
  'post/jan/a.txt': 'Vendor: Mill\nDue: 1\n',
  'post/jan/b.txt': 'Vendor: Mill\nDue: 2\n',
  'post/jan/c.txt': 'Vendor: Dock\nDue: 4\n',
  'post/feb/d.txt': 'Vendor: Mill\nDue: 8\n',
};

test('a sum over like files takes in those of the folders beside them', async () => {
  const chat = await guided(slips, ['calculate'], ['SUM(due) FROM t']);
  await chat.send('how much is due at Mill?');
  expect(chat.reply).toContain('**11**');
});

test('a follow-up stays with the folder, though another file matches its words better', async () => {
  const files = { ...slips, 'novel.txt': 'For each vendor, a vendor. Each vendor met a vendor.' };
  const drafts = ['SUM(due) FROM t', 'vendor, SUM(due) FROM t GROUP BY vendor'];
  const chat = await guided(files, ['calculate', 'calculate'], drafts);
  await chat.send('total due in post');
  await chat.send('and for each vendor?');
  expect(chat.reply).toMatch(/Mill: 11/);
});

test.each([
  ['total in till at Mill in March', 'SUM(total) FROM t', '**1001.1**'],
  ['what did I pay at Dock?', 'SUM(subtotal) FROM t', '**2.2**'],
  ['sum the subtotals in till', 'SUM(subtotal * total) FROM t', '**39.96**'],
  ['what did I pay at each store?', 'SUM(total) FROM t GROUP BY shop_or_store', 'Dock: 2.2'],
  ['what did I pay in till, by shop?', 'SUM(total) AS a, SUM(', 'Dock: 2.2'],
  ['what did I pay in till each month?', 'SUM(total) AS a, SUM(', '2025-04: 4.4'],
  ['the biggest total in till', 'total FROM t ORDER BY date DESC LIMIT 1', '**1000**'],
  ['how many in till are from March?', 'COUNT(*) FROM t', '**3**', 'count'],
  [
    'list those in till over 900',
    '* FROM t WHERE subtotal > 900 AND total > 900',
    /^file: \*\*till\/d.txt/,
    'list',
  ],
])(
  'till slips with no labels answer "%s"',
  async (request, draft, expected, action = 'calculate') => {
    const slip = (shop, day, sum) =>
      `  ${shop}\r\n${day} 09:15\r\n\r\nSUBTOTAL    9.99\r\nTOTAL ...... £${sum}\r\n`;
    const files = {
      'till/a.txt': slip('Mill', '14/03/2025', '1.10'),
      'till/b.txt': slip('Dock', '02/03/2025', '2.20'),
      'till/c.txt': slip('Mill', '03/04/2025', '4.40'),
      'till/d.txt': slip('Mill', '01/03/2025', '1,000.00'),
    };
    const chat = await guided(files, [action], [draft]);
    await chat.send(request);
    expect(chat.reply).toMatch(expected);
  },
);

test('"and by …?" breaks down the question before, with its conditions', async () => {
  const files = {
    'runs.csv':
      'runner,day,km\nAl,2025-05-01,1\nBo,2025-06-02,2\nBo,2025-05-03,4\nAl,2025-05-09,8\n',
  };
  const chat = await guided(
    files,
    ['calculate', 'calculate'],
    ['SUM(km) FROM t', 'SUM(km) FROM t'],
  );
  await chat.send('km in May in runs.csv');
  await chat.send('and by runner?');
  expect(chat.reply).toContain('- Al: 9\n- Bo: 4');
});
