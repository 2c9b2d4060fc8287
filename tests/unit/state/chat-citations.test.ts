import fc from 'fast-check';
import { expect, test } from 'vitest';
import { citationsIn } from '../../../src/state/chat/citations';

const files = [
  'notes.md',
  'docs/Annual report (final).pdf',
  'a/plan.txt',
  'b/plan.txt',
  'café.csv',
  '报告.md',
  'todo',
].map((path) => ({ path, kind: 'file' }));

const cited = (text) =>
  citationsIn(text, files).flatMap(({ text, cites }) =>
    cites ? [[text, cites.path, cites.at]] : [],
  );

test.each([
  ['See notes.md.', 'notes.md', 'notes.md', {}],
  ['See notes.md:12, then', 'notes.md:12', 'notes.md', { line: 12 }],
  ['(./notes.md:3-9)', 'notes.md:3-9', 'notes.md', { line: 3 }],
  ['in notes.md, line 4', 'notes.md, line 4', 'notes.md', { line: 4 }],
  [
    'in docs/Annual report (final).pdf page 7',
    'docs/Annual report (final).pdf page 7',
    'docs/Annual report (final).pdf',
    { page: 7 },
  ],
  [
    'Annual report (final).pdf (p. 2)',
    'Annual report (final).pdf (p. 2)',
    'docs/Annual report (final).pdf',
    { page: 2 },
  ],
  ['b/plan.txt', 'b/plan.txt', 'b/plan.txt', {}],
  ['cafe\u0301.csv', 'café.csv', 'café.csv', {}],
  ['请看报告.md的内容', '报告.md', '报告.md', {}],
  ['todo:2', 'todo:2', 'todo', { line: 2 }],
])('%s cites a file', (text, ...citation) => {
  expect(cited(text)).toEqual([citation]);
});

test.each(['mynotes.md', 'old/notes.md', 'notes.md.bak', 'plan.txt', 'gone.md:3', 'my todo list'])(
  '%s cites nothing',
  (text) => expect(cited(text)).toEqual([]),
);

test('the pieces put together are the text', () => {
  const word = fc.constantFrom(...files.map(({ path }) => path), ':', '1', ' ', ' page ', '.', 'x');
  fc.assert(
    fc.property(fc.array(word), (words) => {
      const text = words.join('');
      const pieces = citationsIn(text, files).map((piece) => piece.text);
      expect(pieces.join('')).toBe(text);
    }),
    { seed: 1, numRuns: 300 },
  );
});
