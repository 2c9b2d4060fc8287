import type { Cell, Column } from '../../../core/tables';
import { counted, excerpt } from '../../../core/wording';
import { meansNothing } from './cells';
import type { DateOrder } from './dates';
import type { DecimalMark } from './numbers';

export interface Field extends Pick<Column, 'name' | 'type'> {
  header: string;
  notes: string[];
  mark: DecimalMark;
  order: DateOrder;
  /** It holds text that must not take part, as text, in sums, comparisons and sorting. */
  mixed: boolean;
  /** Some of its dates have a time of day. */
  timed: boolean;
  /** Some of its values have leading zeros. */
  padded: boolean;
  /** It holds only words for yes and no. */
  flag: boolean;
  /** For a column of times such as 7:30, the digits before the first colon; otherwise 0. */
  clock: number;
  ascii: boolean;
  decimals: number;
  /** The sum of its numbers' sizes, which bounds the rounding error of any sum of them. */
  magnitude: number;
}

export type FieldData = Field & { values: Cell[] };

/** What a column's cells could be, before the whole table has had its say on 1.234 and 03/04. */
export interface Readings<Value> {
  parsed: (Value | undefined)[];
  /** Values that can be read only one way: positive for a dot or the day first. */
  votes: number;
  contested: boolean;
}

const REMEMBERED = 20_000;

/**
 * Each cell parsed, if at least half of those with a value can be. It gives up early on a column of
 * words. `one` and `other` name a value's two readings.
 */
export function readMost<Value>(
  cells: Cell[],
  parse: (cell: string | number) => Value | undefined,
  [one, other]: [keyof Value, keyof Value],
): Readings<Value> | undefined {
  const parsed: (Value | undefined)[] = [];
  const seen = new Map<Cell, Value>();
  let [fits, misfits, ayes, noes] = [0, 0, 0, 0];
  for (const cell of cells) {
    const value = cell === null ? undefined : (seen.get(cell) ?? parse(cell));
    parsed.push(value);
    if (value) {
      fits++;
      if (seen.size < REMEMBERED) seen.set(cell, value);
      if (value[other] === undefined) ayes++;
      if (value[one] === undefined) noes++;
    } else if (cell !== null && !meansNothing(String(cell)) && ++misfits > 500 + fits * 2) return;
  }
  if (fits === 0 || fits < misfits) return undefined;
  return { parsed, votes: ayes - noes, contested: ayes > 0 && noes > 0 };
}

export const examples = (values: Iterable<Cell>) =>
  [...new Set(values)]
    .slice(0, 3)
    .map((value) => `"${excerpt(String(value), 30)}"`)
    .join(', ');

/** Fills in what could not be parsed: nothing for "n/a", and the text itself for anything else. */
export function keepStrays(field: FieldData, cells: Cell[], wanted: string) {
  const strays: Cell[] = [];
  cells.forEach((cell, row) => {
    if (field.values[row] !== null || cell === null || meansNothing(String(cell))) return;
    field.values[row] = cell;
    strays.push(cell);
  });
  field.mixed = strays.length > 0;
  if (!field.mixed) return;
  const count = counted(
    strays.length,
    `value that is not a ${wanted}`,
    `values that are not ${wanted}s`,
  );
  field.notes.push(`${field.name} has ${count}: ${examples(strays)}.`);
}
