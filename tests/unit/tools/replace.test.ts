import { expect, test } from 'vitest';
import { findMatches, replaceAll } from '../../../src/tools/files/replace';

const at = (offset, text) => ' '.repeat(2_000_000 + offset) + text;
const find = (text, wanted, whole) => findMatches(text, wanted, whole, async () => {});

test.each([-4, -3, -2, -1, 0, 1])(
  'a long text is searched whole, %d from where a stretch ends',
  async (offset) => {
    const text = at(offset, '😀ab cd');
    expect(replaceAll(text, await find(text, '😀ab'), 'x')).toEqual({
      text: at(offset, 'x cd'),
      count: 1,
    });
    expect((await find(at(offset, 'abcd'), 'ab', true)).starts).toEqual([]);
    expect((await find(at(offset, 'abcd'), 'cd', true)).starts).toEqual([]);
  },
);

test('matches that overlap are all found, and replaced from the left', async () => {
  const matches = await find('aaa', 'aa');
  expect(matches.starts).toEqual([0, 1]);
  expect(replaceAll('aaa', matches, 'b')).toEqual({ text: 'ba', count: 1 });
});
