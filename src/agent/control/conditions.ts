import { cleanPath, folderOf } from '../../core/path';
import type { Condition } from '../../core/rule';
import { sum } from '../../core/sum';
import { globMatcher } from '../../formats/glob';
import { fitsWildcard } from '../../formats/wildcard';
import { numberIn } from '../calls/coerce';

type TextTest = (text: string) => boolean;

/** `earlier` gives the argument's values in the chat's earlier calls. A path comes already tidied. */
export type Test = (value: unknown, asPath: boolean, earlier: () => number[]) => boolean;

const MOST_REMEMBERED = 2000;

/** One change asks about the same file, and the same folders above it, many times over. */
function pathTest(glob: string, ignoreCase: boolean): TextTest {
  const anywhere = !/[/\\]./.test(glob);
  const matches = globMatcher(tidyPath(glob) || '**', { anywhere, ignoreCase });
  const known = new Map<string, boolean>();
  return function within(path): boolean {
    if (path === '') return false;
    let answer = known.get(path);
    if (answer !== undefined) return answer;
    answer = within(folderOf(path)) || matches(path);
    if (known.size > MOST_REMEMBERED) known.clear();
    known.set(path, answer);
    return answer;
  };
}

async function textTest(op: 'glob' | 'regex', pattern: string, wide: boolean): Promise<TextTest> {
  let test: TextTest;
  if (op === 'regex') {
    const regex = (await import('../../formats/regex')).compileRegex(pattern, { ignoreCase: wide });
    // `^` and `$` match at each line, so one harmless line must not vouch for the others.
    const parts = (text: string) => (wide ? [text] : text.trim().split(/[\n\r]+/));
    test = (text) => parts(text).every((part) => regex.test(part));
  } else if (wide) test = (text) => fitsWildcard(pattern.toLowerCase(), text.toLowerCase());
  else test = (text) => fitsWildcard(pattern, text);
  return (text) => test(text) || (wide && test(text.normalize('NFKC').trim().replace(/\s+/g, ' ')));
}

/**
 * A condition that restricts is read `wide` (any letter case or spacing, and a value that cannot be
 * read meets it) and one that allows is read narrowly, so that an odd spelling never gains a right.
 */
export async function compileCondition(condition: Condition, wide: boolean): Promise<Test> {
  const { op, value: bound } = condition;
  if (op === 'glob' || op === 'regex') {
    const onText = await textTest(op, bound, wide);
    let onPath: TextTest | undefined;
    return (value, asPath) => {
      const text = typeof value === 'string' ? value : JSON.stringify(value);
      return asPath && op === 'glob' ? (onPath ??= pathTest(bound, wide))(text) : onText(text);
    };
  }
  const limit = Number(bound);
  return (value, _, earlier) => {
    const own = numberIn(value);
    if (own === undefined) return wide;
    // A negative amount earns no credit, and 33.33 + 33.33 + 33.34 must not come to more than 100.
    const amounts = 'total' in condition && condition.total ? earlier() : [];
    const before = sum(amounts, (amount) => Math.max(0, amount));
    const total = before > 0 ? Number((before + own).toPrecision(14)) : own;
    const outcomes = {
      '>': total > limit,
      '>=': total >= limit,
      '<': total < limit,
      '<=': total <= limit,
    };
    return op === '=' ? total === limit : outcomes[op];
  };
}

/** A path that leaves the workspace is refused by the tool, with a better message than a rule's. */
export function tidyPath(path: string): string {
  try {
    return cleanPath(path);
  } catch {
    return path.replace(/^\/+/, '');
  }
}
