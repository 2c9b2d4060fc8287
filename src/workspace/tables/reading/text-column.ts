import type { Cell } from '../../../core/tables';
import { examples, type FieldData } from './field';
import { leadingNumber, parseAmount } from './numbers';

const CLOCK = /^\d{1,3}(:\d\d){1,2}(\.\d+)?$/;

export function truthOf(cell: Cell): number | undefined {
  const text = String(cell);
  return /^(true|yes|y|1)$/i.test(text) ? 1 : /^(false|no|n|0)$/i.test(text) ? 0 : undefined;
}

/** 7:30 as 07:30, which sorts before 10:15. */
export const padClock = (text: string, digits: number): string =>
  CLOCK.test(text) ? text.padStart(text.length + digits - text.indexOf(':'), '0') : text;

/** 7:30 as 7.5. */
export const clockValue = (text: string): number | undefined =>
  CLOCK.test(text)
    ? text.split(':').reduce((sum, part, place) => sum + Number(part) / 60 ** place, 0)
    : undefined;

/** Finds what a column of text still has in common with numbers. */
export function inspectText(field: FieldData): void {
  const filled = field.values.filter((cell) => cell !== null);
  if (filled.length === 0) return;
  field.flag = filled.every((cell) => truthOf(cell) !== undefined);
  if (filled.every((cell) => CLOCK.test(String(cell)))) {
    field.clock = filled.reduce<number>(
      (most, cell) => Math.max(most, String(cell).indexOf(':')),
      0,
    );
    field.values = field.values.map((cell) => cell && padClock(String(cell), field.clock));
    return;
  }
  const sample = filled.slice(0, 200).map(String);
  // Seasons such as 2004-05 are in order as they are.
  if (sample.every((text) => /^(1[5-9]|20)\d\d(?!\d)/.test(text))) return;
  const words = sample.filter((text) => leadingNumber(text, field.mark) === undefined);
  const figures = sample.filter((text) => parseAmount(text)).length;
  // Ranks and heights start with a number, and a column of prices may mostly say "ask".
  field.mixed = !field.flag && (words.length < sample.length * 0.4 || figures >= sample.length / 4);
  field.padded = field.mixed && filled.some((cell) => /^0\d+$/.test(String(cell)));
  if (field.mixed && !field.padded && words.length > 0) {
    field.notes.push(`${field.name} also holds text with no number, such as ${examples(words)}.`);
  }
}
