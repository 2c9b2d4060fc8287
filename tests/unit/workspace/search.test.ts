import fc from 'fast-check';
import { expect, test } from 'vitest';
import { splitPassages } from '../../../src/workspace/search/passages';
import { bytes, fixture, memoryWorkspace } from '../../support/workspace';

const filler = (topic) =>
  `The ${topic} was discussed at some length, and nothing more was decided. `.repeat(4);

const { documents } = memoryWorkspace({
  'garden.md': `# Roses\n\n${filler('soil')}\n\nThey are pruned in March.\n\n# Apples\n\n${filler('fence')}\n\n${filler('gate')}\n\nThey are pruned in January.\n`,
  'travel/lisbon.txt': 'The hotel booking number is 5521.',
  'travel/oslo.txt': 'The hotel booking number is 8830.',
  'menu.txt': 'Crème brûlée on Weißwurst day',
  'code.js': 'const maxRetryCount = read_config_value();',
  'orders.txt': 'Order QX-2041 shipped.',
  'other-orders.txt': 'Order QX-77 cost 2041.',
  'japan.txt': '東京都の会議室を予約しました。',
  'china.txt': '发票已经在星期三支付。',
  'bills.txt': 'We paid the plumber.',
  'handbook.pdf': fixture('reportlab.pdf'),
});

test.each([
  ['When should I prune the apple trees?', 'garden.md', 'January'],
  ['Could you tell me what my hotel booking number for Oslo is?', 'travel/oslo.txt'],
  ['creme brulee', 'menu.txt'],
  ['weisswurst', 'menu.txt'],
  ['retries', 'code.js'],
  ['readConfigValue', 'code.js'],
  ['QX-2041', 'orders.txt'],
  ['会議室はどこ', 'japan.txt'],
  ['发票', 'china.txt'],
  ['who did we pay', 'bills.txt'],
])('"%s" finds %s first', async (query, path, text = '') => {
  const [best] = await documents.search(query, { limit: 3 });
  expect(best).toMatchObject({ path, text: expect.stringContaining(text) });
});

test('a passage of a PDF has its page, and a path narrows the search', async () => {
  expect(await documents.search('inspection', { limit: 3 })).toMatchObject([
    { path: 'handbook.pdf', page: 3 },
  ]);
  expect(await documents.search('hotel order', { path: 'travel', limit: 9 })).toHaveLength(2);
});

test('the index follows edits, moves and deletes', async () => {
  const { files, documents } = memoryWorkspace({
    'a.txt': 'walrus',
    'b.txt': 'walrus',
    'c.txt': 'walrus',
  });
  const found = async (query) =>
    (await documents.search(query, { limit: 9 })).map(({ path }) => path);
  expect(await found('walrus')).toHaveLength(3);
  await files.apply(
    [
      { kind: 'overwrite', path: 'a.txt', data: bytes('otter') },
      { kind: 'move', path: 'b.txt', to: 'd.txt' },
      { kind: 'delete', path: 'c.txt' },
    ],
    '',
  );
  expect([await found('walrus'), await found('otter')]).toEqual([['d.txt'], ['a.txt']]);
});

test('encoded data is left out of the index, and the words around it are not', async () => {
  const { documents } = memoryWorkspace({
    'mail.eml': `Invoice attached\n${'Qx9/walrus+'.repeat(200)}`,
  });
  expect(await documents.search('walrus', { limit: 1 })).toEqual([]);
  expect(await documents.search('invoice', { limit: 1 })).toHaveLength(1);
});

test('passages hold all of the text once, on the lines that they name, and stay short', () => {
  const piece = fc.constantFrom(
    '\n',
    '\n\n',
    '\r\n',
    '# Head\n',
    'Title\n\n',
    'word ',
    'End. ',
    '😀'.repeat(150),
    'x'.repeat(300),
    '  indented\n',
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 60, size: 'max' }), (pieces) => {
      const text = pieces.join('');
      const spans = splitPassages(text, false);
      const texts = spans.map(({ start, end }) => text.slice(start, end));
      expect(texts.join('').replace(/\s/g, '')).toBe(text.replace(/\s/g, ''));
      expect(texts.filter((one) => one.length > 950 || !one.isWellFormed())).toEqual([]);
      for (const { start, line } of spans)
        expect(text.slice(0, start).split('\n')).toHaveLength(line);
    }),
    { seed: 3, numRuns: 200 },
  );
});
