import { expect, test } from 'vitest';
import { findMatches, replaceAll } from '../../../src/workspace/documents/replace';

test('a match may start with a character of two units, and whole words are whole', () => {
  expect(replaceAll('😀😀ab cd', findMatches('😀😀ab cd', '😀ab'), 'x').text).toBe('😀x cd');
  expect(findMatches('abcd', 'ab', true).starts).toEqual([]);
  expect(findMatches('abcd', 'cd', true).starts).toEqual([]);
});

test('matches that overlap are all found, and replaced from the left', () => {
  const matches = findMatches('aaa', 'aa');
  expect(matches.starts).toEqual([0, 1]);
  expect(replaceAll('aaa', matches, 'b')).toEqual({ text: 'ba', count: 1 });
});
