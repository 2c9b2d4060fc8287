import { structuredPatch } from 'diff';
import type { DiffLine, TextDiff } from '../core/library';

const KINDS: Record<string, DiffLine['kind']> = { ' ': 'same', '+': 'added', '-': 'removed' };

const wholly = (sign: string, text: string) =>
  text === ''
    ? []
    : text
        .replace(/\n$/, '')
        .split('\n')
        .map((line) => sign + line);

/** Line by line, with `context` unchanged lines around each change. */
export function diffText(before: string, after: string, context = 2): TextDiff {
  // The search is quadratic in the number of changes. Past the bound, all is removed and added.
  const patch = structuredPatch('', '', before, after, '', '', { context, maxEditLength: 2000 });
  const hunks = patch?.hunks ?? [{ lines: [...wholly('-', before), ...wholly('+', after)] }];
  const lines = hunks.flatMap((hunk, index): DiffLine[] => [
    ...(index ? [{ kind: 'gap' as const, text: '' }] : []),
    ...hunk.lines.flatMap((line) => {
      const kind = KINDS[line.charAt(0)];
      return kind ? [{ kind, text: line.slice(1).replace(/\r$/, '') }] : [];
    }),
  ]);
  const count = (wanted: string) => lines.filter(({ kind }) => kind === wanted).length;
  return { lines, added: count('added'), removed: count('removed') };
}
