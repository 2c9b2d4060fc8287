import { expect, test } from 'vitest';
import { matcher, mention, unfinishedAt } from '../../../src/state/chat/completion';

const at = (marked) => unfinishedAt(marked.replace('|', ''), marked.indexOf('|'));

test('the word under the caret is completed by its kind', () => {
  expect(at('total @rec| please')).toEqual({ kind: 'file', query: 'rec', start: 6 });
  expect(at('/comp|')).toEqual({ kind: 'command', query: 'comp', start: 0 });
  expect(at('/tool re|')).toEqual({ kind: 'tool', query: 're', start: 6 });
});

test.each(['ann@exam|', 'either /or|', '@notes.md |', '/tool sql {|'])(
  '%s is left alone',
  (text) => {
    expect(at(text)).toBeUndefined();
  },
);

test('a whole name comes first, then names that start with the query, whatever their accents', () => {
  const find = matcher(['old-resume.md', 'cv/Résumé.pdf', 'resume', 'other.md'], (path) => path);
  expect(find('resume', 5)).toEqual(['resume', 'cv/Résumé.pdf', 'old-resume.md']);
  expect(find('', 2)).toHaveLength(2);
});

test('a name with spaces is quoted', () => {
  expect([mention('a.md'), mention('my notes.md')]).toEqual(['a.md ', '"my notes.md" ']);
});
