import { expect, test } from 'vitest';
import { parseMarkdown } from '../../../src/ui/kit/markdown';

test.each([200, 20_000])('quotes nested %i deep are left as written', (depth) => {
  const text = `${'>'.repeat(depth)} hello`;
  expect(parseMarkdown(text, false)).toMatchObject([{ type: 'html', raw: text }]);
});

test('an ordinary nested list is still a list', () => {
  const text = [0, 1, 2, 3, 4].map((level) => `${'  '.repeat(level)}- **item**`).join('\n');
  expect(parseMarkdown(text, false)[0].type).toBe('list');
});
