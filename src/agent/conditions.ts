import { cleanPath, folderOf } from '../core/path';
import type { Condition } from '../core/rule';
import { globMatcher } from '../formats/glob';
import { fitsWildcard } from '../formats/wildcard';
import { numberIn } from './coerce';

type TextCondition = Extract<Condition, { value: string }>;
type NumberCondition = Extract<Condition, { value: number }>;
type TextTest = (text: string) => boolean;

/**
 * A condition that restricts is read widely (any letter case or spacing, and a value that cannot be
 * read meets it) and one that allows is read narrowly, so that an odd spelling never gains a right.
 */
export interface Reading {
  wide: boolean;
  asPath: boolean;
}

function pathTest(glob: string, ignoreCase: boolean): TextTest {
  const anywhere = !/[/\\]./.test(glob);
  const matches = globMatcher(tidyPath(glob) || '**', { anywhere, ignoreCase });
  return (path) => {
    for (let at = path; at !== ''; at = folderOf(at)) if (matches(at)) return true;
    return false;
  };
}

async function compile({ op, value }: TextCondition, { wide, asPath }: Reading): Promise<TextTest> {
  if (op === 'glob' && asPath) return pathTest(value, wide);
  let test: TextTest;
  if (op === 'regex') {
    const { compileRegex } = await import('../formats/regex');
    const regex = compileRegex(value, { ignoreCase: wide });
    // `^` and `$` match at each line, so one harmless line must not vouch for the others.
    test = (text) =>
      (wide ? [text] : text.trim().split(/[\n\r]+/)).every((part) => regex.test(part));
  } else if (wide) test = (text) => fitsWildcard(value.toLowerCase(), text.toLowerCase());
  else test = (text) => fitsWildcard(value, text);
  return (text) => test(text) || (wide && test(text.normalize('NFKC').trim().replace(/\s+/g, ' ')));
}

const compiled = new WeakMap<TextCondition, Promise<TextTest>[]>();

export async function textMeets(condition: TextCondition, value: unknown, reading: Reading) {
  const tests = compiled.get(condition) ?? [];
  compiled.set(condition, tests);
  const slot = Number(reading.wide) * 2 + Number(reading.asPath);
  const test = await (tests[slot] ??= compile(condition, reading));
  const text = typeof value === 'string' ? value : JSON.stringify(value);
  return test(reading.asPath ? tidyPath(text) : text);
}

/** `earlier` holds the argument's values in the chat's earlier calls. */
export function numberMeets(
  { op, value: bound }: NumberCondition,
  value: unknown,
  earlier: number[],
  { wide }: Reading,
): boolean {
  const own = numberIn(value);
  if (own === undefined) return wide;
  // A negative amount earns no credit, and 33.33 + 33.33 + 33.34 must not come to more than 100.
  const before = earlier.reduce((sum, amount) => sum + Math.max(0, amount), 0);
  const sum = before > 0 ? Number((before + own).toPrecision(14)) : own;
  const outcomes = { '>': sum > bound, '>=': sum >= bound, '<': sum < bound, '<=': sum <= bound };
  return op === '=' ? sum === bound : outcomes[op];
}

/** A path that leaves the workspace is refused by the tool, with a better message than a rule's. */
export function tidyPath(path: string): string {
  try {
    return cleanPath(path);
  } catch {
    return path.replace(/^\/+/, '');
  }
}
