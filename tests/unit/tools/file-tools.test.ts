import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { dispatchOwn } from '../../../src/agent/calls/dispatch';
import { startChat } from '../../support/chat';
import { fixture } from '../../support/workspace';

const tools =
  'read_file write_file edit_file move_file copy_file delete_file merge_files list_dir glob grep search'.split(
    ' ',
  );

async function open(files, agent = {}) {
  const chat = await startChat({ files, agent: { tools, standby_tools: [], ...agent } });
  const { session } = chat;
  async function use(name, args) {
    await session.log.append({ type: 'user', text: '', turn: 'turn', agent: 'files', model: '' });
    return (await dispatchOwn(session, { name, args }, new AbortController().signal)).content;
  }
  return {
    use,
    text: chat.readText,
    paths: chat.paths,
    read: session.workspace.files.read,
    approvals: chat.approvals,
  };
}

const encoded = (text, encoding) => new Uint8Array(iconv.encode(text, encoding));
const edit = (path, old_string, new_string, rest) => [
  'edit_file',
  { path, old_string, new_string, ...rest },
];

describe('read_file', () => {
  test('gives the size, a range, and the call that goes on', async () => {
    const { use } = await open({ 'a.txt': 'one\ntwo\nthree\n', 'p.html': '<b>hi</b>' });
    expect(await use('read_file', { path: 'a.txt', limit: 0 })).toMatch(/^a.txt: 3 lines/);
    expect(await use('cat', { file: '/a.txt', offset: 2, limit: 1 })).toMatch(/\ntwo\n.*offset=3/);
    expect(await use('read_file', { path: 'p.html' })).toContain(
      '\nhi\n[The markup is at p.html#source]',
    );
    expect(await use('read_file', { path: 'p.html#source' })).toContain('<b>hi</b>');
  });

  test('says so when there is too little text to be sure of the encoding', async () => {
    const { use } = await open({ f: encoded('café', 'win1252') });
    expect(await use('read_file', { path: 'f' })).toContain(
      '\ncafé\n[Read as windows-1252, a guess.',
    );
  });

  test('names the nearest path, and never reads it instead', async () => {
    const { use } = await open({ 'home/budget.csv': 'secret', 'zebra.txt': '' });
    expect(await use('read_file', { path: 'budgte.csv' })).toBe(
      'Error: budgte.csv does not exist. Nearest: home/budget.csv',
    );
    expect(await use('read_file', { path: 'home' })).toMatch(
      /^Error: home is a folder. Use list_dir/,
    );
  });
});

describe('write_file', () => {
  test.each([
    ['a\n', 'b', 'a\nb\n'],
    ['a', 'b', 'a\nb'],
    ['a\n', '\nb', 'a\nb\n'],
    ['a\n\nb\n', '\nc', 'a\n\nb\n\nc\n'],
    ['a\r\n', 'b\nc', 'a\r\nb\r\nc\r\n'],
    ['', 'b', 'b'],
  ])('appending to %j the text %j gives %j', async (before, content, after) => {
    const { use, text } = await open({ f: before });
    await use('write_file', { path: 'f', content, mode: 'append' });
    expect(await text('f')).toBe(after);
  });

  test('replaces a file only when told to, and then asks', async () => {
    const { use, text, approvals } = await open({ 'in/a.txt': 'old' });
    expect(await use('write_file', { path: 'in/a.txt', content: 'new' })).toMatch(
      /^Error: .*already exists/,
    );
    expect(await use('write_file', { path: 'a.txt', content: 'x', mode: 'append' })).toMatch(
      /^Error: .*Use in\/a.txt/,
    );
    await use('write_file', { path: 'in/a.txt', content: 'new', mode: 'overwrite' });
    expect([await text('in/a.txt'), approvals.length]).toEqual(['new', 1]);
  });
});

describe('edit_file', () => {
  const letter = 'Chère Zoë,\r\nLe café coûte 3 € à la gare.\r\nÀ bientôt\r\n';

  test.each([
    ['utf8', ''],
    ['utf8', '\ufeff'],
    ['utf16le', '\ufeff'],
    ['utf16be', '\ufeff'],
    ['win1252', ''],
  ])('keeps %s, its mark and CRLF', async (encoding, mark) => {
    const { use, read } = await open({ f: encoded(mark + letter, encoding) });
    await use(...edit('f', 'gare.\nÀ', 'gare,\n$& “à'));
    expect(await read('f')).toEqual(
      encoded(mark + letter.replace('gare.\r\nÀ', () => 'gare,\r\n$& “à'), encoding),
    );
  });

  test.each([
    ['a.txt', encoded(letter, 'win1252'), 'gare', '駅', 'cannot hold "駅"'],
    ['a.json', '{"a": 1, "b": 2}', '1,', '1', 'invalid JSON'],
    ['a.yml', 'a: 1\nb: 2\n', 'b: 2', 'b: [2', 'invalid YAML'],
    ['a.pdf', fixture('reportlab.pdf'), 'PDF', 'x', 'is a PDF file'],
    ['a.docx', fixture('libreoffice.docx'), 'PK', 'x', 'is a DOCX file'],
    [
      'a.txt',
      'one cat\ntwo cats\n',
      'cat',
      'dog',
      '2 times. Add nearby text to pick one, or set replace_all=true. See line 1: `one cat`; line 2: `two cats`',
    ],
    ['a.txt', 'aaa', 'aa', 'b', '2 times'],
    ['a.ini', 'x=1\n  Timeout = 30\n', 'timeout=30', 'y', 'line 2: `  Timeout = 30`'],
  ])('leaves %s as it is, and says why', async (path, content, old, replacement, reason) => {
    const { use, read } = await open({ [path]: content });
    const before = await read(path);
    const result = await use(...edit(path, old, replacement));
    expect(result).toMatch(/^Error: .*$/);
    expect(result).toContain(reason);
    expect(await read(path)).toEqual(before);
  });

  test('finds, as grep does, text with non-breaking spaces and combining accents', async () => {
    const { use, text } = await open({ f: 'a\u00a0cafe\u0301 au\u00a0lait' });
    expect(await use('grep', { pattern: 'a café' })).toMatch(/^1 matching line/);
    await use(...edit('f', 'a café', 'tea'));
    expect(await text('f')).toBe('tea au\u00a0lait');
  });

  test('edits a glob in one call, by whole words, all or none', async () => {
    const { use, text } = await open({
      'a.js': 'sum(sum_2, sum)',
      'in/b.js': 'sum',
      'c.json': '{"sum": 1}',
      'd.png': fixture('picture.png'),
    });
    expect(await use(...edit('**', 'sum', '"', { replace_all: true }))).toMatch(
      /^Error: .*invalid JSON/,
    );
    expect(
      await use(...edit('**/*.js', 'sum', 'add', { replace_all: true, whole_words: true })),
    ).toBe('Replaced 3 matches in 2 files (a.js, in/b.js)');
    expect(await text('a.js')).toBe('add(sum_2, add)');
  });
});

describe('moving, copying, deleting and merging', () => {
  const files = { 'a.txt': 'a', 'B.TXT': 'b', 'c [1], x.md': 'c', 'in/a.txt': 'inner' };

  test.each([
    ['move_file', 'a.txt', 'z.txt', ['z.txt'], ['a.txt']],
    ['move_file', 'a.txt', 'old', ['old/a.txt'], ['a.txt']],
    ['move_file', '*.txt', 'old', ['old/B.TXT', 'old/a.txt'], ['B.TXT', 'a.txt']],
    ['move_file', 'in/*.txt', '*.md', ['in/a.md'], ['in/a.txt']],
    ['move_file', 'in/', 'out/', ['out/a.txt'], ['in/a.txt']],
    [
      'move_file',
      '{c [1], x.md,B.TXT}',
      'in',
      ['in/B.TXT', 'in/c [1], x.md'],
      ['B.TXT', 'c [1], x.md'],
    ],
    ['copy_file', 'in', 'twin', ['twin/a.txt'], []],
    ['delete_file', '**/a.txt', undefined, [], ['a.txt', 'in/a.txt']],
  ])('%s %s %s', async (tool, path, to, gained, lost) => {
    const { use, paths } = await open(files);
    expect(await use(tool, { path, ...(to && { to }) })).not.toMatch(/^Error/);
    expect(await paths()).toEqual(
      [...Object.keys(files).filter((one) => !lost.includes(one)), ...gained].sort(),
    );
  });

  test.each([
    ['*.txt', 'in', 'in/a.txt already exists'],
    ['**/a.txt', 'all/', 'would both become all/a.txt'],
    ['*.txt', 'one.txt', 'must be a folder'],
    ['in', 'in/deeper', 'inside itself'],
    ['{a.txt,nope.txt}', 'x/', 'nope.txt does not exist'],
    ['a.txt', '../a.txt', 'outside the workspace'],
  ])('moving %s to %s changes nothing', async (path, to, reason) => {
    const { use, paths } = await open(files);
    expect(await use('move_file', { path, to })).toContain(reason);
    expect(await paths()).toEqual(Object.keys(files).sort());
  });

  test('a glob says what it left in subfolders', async () => {
    const { use } = await open(files);
    expect(await use('delete_file', { path: '*.txt' })).toBe(
      'Deleted 2 files (B.TXT, a.txt)\n(1 more in subfolders were left; **/*.txt matches them.)',
    );
  });

  test('merging keeps natural order, and a shared header once', async () => {
    const { use, text } = await open({
      'p/10.md': 'ten',
      'p/2.md': 'two',
      'a.csv': 'h\n1\n',
      'b.csv': 'h\n2',
    });
    await use('merge_files', { path: 'p', to: 'all.md' });
    await use('merge_files', { path: 'b.csv\na.csv', to: 'all.csv' });
    expect([await text('all.md'), await text('all.csv')]).toEqual(['two\nten\n', 'h\n2\n1\n']);
  });
});

describe('listing and finding', () => {
  const files = {
    'a.txt': 'Cost: $5 (net)\r\ncost\r\n',
    'in/b.txt': 'cost',
    'in/deep/c.PDF': fixture('reportlab.pdf'),
    'scan.pdf': fixture('scan.pdf'),
  };

  test('list_dir and glob count by code, and say how to get past a cap', async () => {
    const { use } = await open(files, { list_caps: { list_dir: 2, glob: 1 } });
    expect(await use('list_dir', {})).toMatch(
      /^The workspace: 2 files and 1 folder \(4 files in all\)\na.txt \(22 bytes\)\nin\/ \(2 files\)\n\[First 2 of 3.*glob pattern="sca\*"/,
    );
    expect(await use('glob', { pattern: '*.pdf' })).toMatch(
      /^2 files match \*.pdf\nin\/deep\/c.PDF\n\[First 1 of 2/,
    );
    expect(await use('glob', { pattern: 'in/*.pdf' })).toBe(
      '(no files match in/*.pdf; in/**/*.pdf matches 1)',
    );
  });

  test('grep counts all matches, cites pages, and names what it could not read', async () => {
    const { use } = await open(files, { list_caps: { grep: 2 } });
    expect(await use('grep', { pattern: 'cost' })).toMatch(
      /^3 matching lines in 2 files\n\(no text to search in scan.pdf\)\na.txt:1: Cost.*\na.txt:2: cost\n.*grep pattern="cost" path="in\/b.txt"/,
    );
    expect(await use('grep', { pattern: 'Locker', include: 'pdf' })).toContain(
      'in/deep/c.PDF page 2: Locker',
    );
    expect(await use('grep', { pattern: '^c\\w+$', path: 'a.txt' })).toBe(
      '1 matching line in 1 file\na.txt:2: cost',
    );
    expect(await use('grep', { pattern: '$5 (net', path: '*.txt' })).toMatch(
      /^1 matching line in 1 file \(as plain text\)/,
    );
    expect(await use('grep', { pattern: 'x', path: 'scan.pdf' })).toMatch(
      /^Error: scan.pdf is a scan/,
    );
    expect(await use('grep', { pattern: 'a(?=b)' })).toMatch(/^Error: .*lookahead/);
  });

  test('no pattern hangs grep, and a match far into a line is shown', async () => {
    const { use } = await open({ f: `${'a'.repeat(50_000)}!b` });
    expect(await use('grep', { pattern: '^(a+)+b' })).toMatch(/^\(no matches/);
    expect(await use('grep', { pattern: '!b' })).toMatch(/f:1: …a+!b$/);
  });

  test('search cites each passage', async () => {
    const { use } = await open(files);
    expect(await use('search', { query: 'borrowing boats' })).toMatch(
      /^\[in\/deep\/c.PDF page 1\]\nKayak club/,
    );
    expect(await use('search', { query: 'zebra', path: 'scan.pdf' })).toMatch(
      /^Error: .*is a scan/,
    );
  });
});
