import type { Cell } from '../../../core/tables';
import { escapeRegex } from '../../../formats/escape-regex';
import { comparable } from '../reading/cells';
import { leadingNumber } from '../reading/numbers';
import type { SqlFunction } from '../sqlite';
import { clockValue, truthOf } from '../reading/text-column';

let compiled = { pattern: '', finders: [/$/y] };

/** SQL's LIKE in any alphabet. Each piece takes its first place, so no pattern backtracks. */
function like(pattern: string, written: string): boolean {
  if (pattern !== compiled.pattern) {
    const finders = comparable(pattern)
      .split('%')
      .map((piece, index, { length }) => {
        const source = escapeRegex(piece).replaceAll('_', '.');
        return new RegExp(index === length - 1 ? `${source}$` : source, index ? 'gsu' : 'ysu');
      });
    compiled = { pattern, finders };
  }
  const text = comparable(written);
  let at = 0;
  return compiled.finders.every((finder) => {
    finder.lastIndex = at;
    const found = finder.test(text);
    at = finder.lastIndex;
    return found;
  });
}

/** SQLite's own LIKE is much faster, and is right for a pattern that has only one spelling. */
export const likeOperator = (pattern: string, asciiColumn: boolean): string =>
  /^[ -~]*$/.test(pattern) && (asciiColumn || !/['"-]/.test(pattern)) ? 'LIKE' : 'MATCH';

/**
 * Removes the error of binary fractions. A sum that nearly cancels keeps the error of its terms, so
 * within `tolerance` it goes back to the `decimals` that they had.
 */
export function withoutDust(value: Cell, decimals: number, tolerance: number): Cell {
  if (typeof value !== 'number' || Number.isInteger(value) || !Number.isFinite(value)) return value;
  const rounded = Number(value.toFixed(decimals));
  return Math.abs(value - rounded) <= tolerance ? rounded + 0 : Number(value.toPrecision(15));
}

const onText =
  (run: (text: string) => Cell | undefined): SqlFunction =>
  (value) =>
    value === null ? null : run(String(value));

const onTexts =
  (run: (a: string, b: string) => Cell): SqlFunction =>
  (a, b) =>
    a === null || b === null ? null : run(String(a), String(b));

const datePart = (from: number, to: number) =>
  onText((text) => (/^\d{4}(-\d\d|$)/.test(text) && Number(text.slice(from, to))) || null);

/** SQLite's own know only ASCII letters. The date parts are what models write out of habit. */
export const functions: Record<string, SqlFunction> = {
  lower: onText((text) => text.toLowerCase()),
  upper: onText((text) => text.toUpperCase()),
  instr: onTexts((text, part) => {
    const at = text.toLowerCase().indexOf(part.toLowerCase());
    return at < 0 ? 0 : [...text.slice(0, at)].length + 1;
  }),
  match: onTexts((pattern, text) => Number(like(pattern, text))),
  regexp: onTexts((pattern, text) => Number(new RegExp(pattern, 'i').test(text))),
  year: datePart(0, 4),
  month: datePart(5, 7),
  day: datePart(8, 10),
  number: (...[value = null, mark]) =>
    typeof value === 'string' ? leadingNumber(value, mark === ',' ? ',' : '.') : value,
  truth: truthOf,
  clock: onText(clockValue),
  without_dust: (value, decimals, tolerance) =>
    withoutDust(value, Number(decimals), Number(tolerance)),
};
