import fc from 'fast-check';
import { expect, test } from 'vitest';
import { editStretch } from '../../../../src/agent/guide/change/lines';
import { guided } from '../../../support/guided';

test('a stretch edit turns any text into any other', async () => {
  const text = fc
    .array(fc.constantFrom('a', 'b', 'ab', '\n', '\r\n'), { minLength: 1 })
    .map((parts) => parts.join(''));
  const property = fc.asyncProperty(text, text, async (before, after) => {
    const guide = { source: async () => before, call: async (_, args) => args };
    const { old_string, new_string } = await editStretch(guide, 'a.txt', after);
    expect(before.split(old_string)).toHaveLength(2);
    expect(before.replace(old_string, () => new_string)).toBe(after);
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});

test.each([
  [
    'a percentage',
    'raise the fees in f.csv by 10%',
    ['increased', 'by 10%.'],
    'id,fee\n1,2.50\n2,10\n',
    'id,fee\n1,2.75\n2,11\n',
  ],
  [
    'an amount',
    'take 3 off the nails in f.csv',
    ['reduced', 'by 3.'],
    'item,n\nnails,9\npins,9\n',
    'item,n\nnails,6\npins,9\n',
  ],
  [
    'nothing with a decimal comma',
    'raise f.csv by 1',
    ['increased', 'by 1.'],
    'a;fee\nx;2,50\n',
    'a;fee\nx;2,50\n',
  ],
  [
    'nothing with a thousands mark',
    'raise f.csv by 1',
    ['increased', 'by 1.'],
    'a,fee\nx,"2,500"\n',
    'a,fee\nx,"2,500"\n',
  ],
])('code does the arithmetic of an edit: %s', async (_, request, answers, before, after) => {
  const chat = await guided({ 'f.csv': before }, ['increase', ...answers]);
  await chat.send(request);
  expect(await chat.readText('f.csv')).toBe(after);
});

test.each([
  ['duplicate ones', 'a\r\nb\r\na\r\n', 'a\r\nb\r\n'],
  ['completed ones', '- [x] a\n- [ ] b\n', '- [ ] b\n'],
  ['empty ones', 'a\n\nb\n', 'a\nb\n'],
])('the %s are taken out of a file', async (said, before, after) => {
  const chat = await guided({ 'f.txt': before }, ['remove'], [said]);
  await chat.send('remove such lines from f.txt');
  expect(await chat.readText('f.txt')).toBe(after);
});

test('lines that are not found are no reason to delete their file', async () => {
  const chat = await guided({ 'f.txt': 'a\n' }, ['remove', 'f.txt"', 'Done', 'line']);
  expect(await chat.send('remove the silly lines from f.txt')).toBe('gave_up');
  expect(await chat.paths()).toEqual(['f.txt']);
});

test('a condition that is not understood never widens to the whole folder', async () => {
  const answers = ['delete', 'blurry shots in cam"', 'Done', 'some'];
  const chat = await guided({ 'cam/1.jpg': 'a', 'cam/2.jpg': 'b' }, answers);
  expect(await chat.send('delete blurry shots in cam')).toBe('gave_up');
  expect(await chat.paths()).toHaveLength(2);
});

test('files are picked by the date in their names, on the side of it that is meant', async () => {
  const files = { 'x/2019.log': 'a', 'x/2020.log': 'b', 'x/2021.log': 'c' };
  const chat = await guided(files, ['delete', 'x before 2020"', 'Done', 'before', 'file']);
  await chat.send('delete x before 2020');
  expect(await chat.paths()).toEqual(['x/2020.log', 'x/2021.log']);
});

test('of two identical files the copy goes, and a namesake with other content stays', async () => {
  const files = { 'p/a.png': 'a', 'p/a 2.png': 'a', 'p/b.png': 'b', 'p/b 2.png': 'c' };
  const chat = await guided(files, ['delete', 'doubles in p"', 'Done', 'file'], ['duplicate ones']);
  await chat.send('delete doubles in p');
  expect(await chat.paths()).toEqual(['p/a.png', 'p/b 2.png', 'p/b.png']);
});

test('a new line goes where the message says', async () => {
  const chat = await guided({ 'f.txt': 'wash\ndry\n' }, ['add', 'after']);
  await chat.send('insert "rinse" after wash in f.txt');
  expect(await chat.readText('f.txt')).toBe('wash\nrinse\ndry\n');
});

test('an entry is added to JSON, and the rest of the file stays as it was', async () => {
  const chat = await guided({ 'f.json': '{\n\t"a": 1\n}' }, ['add'], ['depth": 4']);
  await chat.send('add depth 4 to f.json');
  expect(await chat.readText('f.json')).toBe('{\n\t"a": 1,\n\t"depth": 4\n}');
});

test('each run of lines is sorted by itself', async () => {
  const chat = await guided({ 'f.md': '# Z\nb\na\n\n# A\nn10\nn9\n' }, ['sort']);
  await chat.send('sort f.md');
  expect(await chat.readText('f.md')).toBe('# Z\na\nb\n\n# A\nn9\nn10\n');
});

test('one change of name, picked on one file, is made to all', async () => {
  const chat = await guided({ 'mix/a b.ogg': '', 'mix/c d.ogg': '' }, ['rename', 'names', 'a_b"']);
  await chat.send('underscores for the names in mix');
  expect(await chat.paths()).toEqual(['mix/a_b.ogg', 'mix/c_d.ogg']);
});

test('the answer to "which one" completes the request', async () => {
  const asked = ['delete', 'the memo"', 'Done'];
  const chat = await guided({ 'memo-may.txt': '', 'memo-june.txt': '', 'x.txt': '' }, [
    ...asked,
    'singular',
    ...asked,
  ]);
  await chat.send('delete the memo');
  await chat.send('june');
  expect(await chat.paths()).toEqual(['memo-may.txt', 'x.txt']);
});

test('a question that the first guess takes for a change changes nothing', async () => {
  const chat = await guided(
    { 'f.txt': 'The mill burned.\n' },
    ['add', 'information'],
    ['It burned.'],
  );
  await chat.send('In f.txt: what became of the mill');
  expect(chat.reply).toMatch(/^It burned/);
  expect(chat.results).toEqual([]);
});

test('a file that is named to be left alone is left alone', async () => {
  const chat = await guided({ 'f.txt': 'fee: 5\n' }, ['update', 'leave'], ['fee: 9']);
  await chat.send('the fee is 9 from today on, but do not touch f.txt for now');
  expect(await chat.readText('f.txt')).toBe('fee: 5\n');
});

test('two jobs in one message are both done, and both reported', async () => {
  const chat = await guided({ 'a.txt': 'x\n', 'b.txt': '' }, ['add', 'add', 'delete']);
  await chat.send('add "y" to a.txt and delete b.txt');
  expect([await chat.paths(), await chat.readText('a.txt')]).toEqual([['a.txt'], 'x\ny\n']);
  expect(chat.reply).toMatch(/Added[^]*Deleted/);
});

test("a page's markup is edited, not the text that it shows", async () => {
  const chat = await guided(
    { 'p.html': '<p>Hi</p>\n<img src="a.png">\n' },
    ['update'],
    ['<img src="b.png">'],
  );
  await chat.send('in p.html use b.png for a.png');
  expect(await chat.readText('p.html')).toBe('<p>Hi</p>\n<img src="b.png">\n');
});

test('a file that is to list something of each of many like files leaves none out', async () => {
  const files = Object.fromEntries(
    [...'abcdefghi'].map((name, i) => [
      `bills/${name}.txt`,
      `Shop: ${name}\nSum: ${i}\nVia: post\n`,
    ]),
  );
  const chat = await guided(files, ['write', 'source']);
  await chat.send('write all.csv with the shop and sum from bills');
  expect(await chat.readText('all.csv')).toMatch(/^Shop,Sum\na,0\n(.*\n){7}i,8\n$/);
});

test('words that only name a file are never added to it', async () => {
  const chat = await guided({ 'old-mill.md': 'Stone.\n' }, ['add', 'old mill".']);
  await chat.send('and old mill');
  expect(await chat.readText('old-mill.md')).toBe('Stone.\n');
});

const slip = (shop, day) => `Vendor: ${shop}\nDay: ${day}\nDue: 4.00\n`;
const slips = {
  'tray/img2001.txt': slip('Mill', '25/01/2024'),
  'tray/img2002.txt': slip('Dock', '03/02/2024'),
  'tray/img2003.txt': slip('../Yard', '04/02/2025'),
};
const foldersIn = async (chat) => (await chat.paths()).map((path) => path.replace(/\/img.*/, ''));

test.each([
  [
    'put the tray files into folders by month',
    'month',
    ['tray/2024-01', 'tray/2024-02', 'tray/2025-02'],
  ],
  ['move the tray files to old, by year', 'old', ['old/2024', 'old/2024', 'old/2025']],
  [
    'put the tray files in a folder for each vendor',
    'vendor',
    ['tray/--Yard', 'tray/Dock', 'tray/Mill'],
  ],
  ['put the tray files into folders by colour', 'colour', ['tray', 'tray', 'tray']],
])('"%s" goes by what the files say', async (request, to, folders) => {
  const chat = await guided(slips, ['move', 'tray files" to "', `${to}"`, 'Done']);
  await chat.send(request);
  expect(await foldersIn(chat)).toEqual(folders);
});

test('a file that gives no date stays, and the reply says so', async () => {
  const files = { ...slips, 'tray/img2004.txt': 'torn' };
  const chat = await guided(files, ['move', 'tray files" to "', 'month"', 'Done']);
  await chat.send('put the tray files into folders by month');
  expect(await chat.paths()).toContain('tray/img2004.txt');
  expect(chat.reply).toContain('no month in the name or the text of 1 file');
});

test.each([
  ['move the February tray files to old', 'February tray files', ['old', 'old', 'tray']],
  ['move the tray files to old, those of February', 'tray files', ['old', 'old', 'tray']],
  ['move the tray files over 170 to old', 'tray files', ['tray', 'tray', 'tray']],
  ['move the tray files over 33 to old', 'tray files', ['tray', 'tray', 'tray']],
  ['move the 3 tray files to old', 'tray files', ['old', 'old', 'old']],
  ['copy the tray files to old', 'tray files', ['old', 'old', 'old', 'tray', 'tray', 'tray']],
])('"%s" drops no condition', async (request, what, folders) => {
  const chat = await guided(slips, ['move', `${what}" to "`, 'old"', 'Done', 'during', 'plural']);
  await chat.send(request);
  expect(await foldersIn(chat)).toEqual(folders);
});

test.each([
  ['delete the tray files from January', 2],
  ['delete the tray files from January onwards', 0],
])('"%s" leaves %i', async (request, left) => {
  const chat = await guided(slips, [
    'delete',
    `${request.slice(7)}"`,
    'Done',
    'from',
    'plural',
    'file',
  ]);
  await chat.send(request);
  expect(await chat.paths()).toHaveLength(left);
});

test('a word that picks no file out does not move them all', async () => {
  const chat = await guided(slips, ['move', 'dear tray files" to "', 'old"', 'Done', 'some']);
  await chat.send('move the dear tray files to old');
  expect(await foldersIn(chat)).toEqual(['tray', 'tray', 'tray']);
});
