import type { Cell } from '../../../core/tables';
import { parseDate } from './dates';
import { parseAmount } from './numbers';

const UNTIDY = /^ | $| {2}|[^ -~]/;
const DASHES = /^(?:[-–—−‒]+|NULL|\\N)$/;
const NO_VALUE =
  /^(?:n\/?a|n\.a\.?|null|none|nil|nan|nat|\?+|\.+|#[A-Z/0]+[!?]?|\p{Sc} ?-+|-+ ?\p{Sc})$/iu;

/** Without stray or invisible spaces, and with one encoding of each accent. */
export const tidyText = (text: string): string =>
  UNTIDY.test(text)
    ? text
        .normalize('NFC')
        .replace(/[\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff\u00ad]/g, '')
        .replace(/\s+/g, ' ')
        .trim()
    : text;

/** The same for text that differs only in letter case, or in what a word processor or keyboard made of it. */
export const comparable = (text: string): string =>
  text
    .replace(/[！-～]/g, (wide) => wide.normalize('NFKC'))
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/[‐‑–—]/g, '-')
    .toLowerCase()
    .replaceAll('ς', 'σ')
    .replaceAll('i̇', 'i');

/** Null for an empty cell, and for a dash that stands for one. */
export function tidyCell(cell: Cell | undefined): Cell {
  if (typeof cell !== 'string') return cell ?? null;
  const text = tidyText(cell);
  return text === '' || (text.length < 5 && DASHES.test(text)) ? null : text;
}

/** Among numbers or dates these mean "no value". Among words they may be words: NA is Namibia. */
export const meansNothing = (text: string): boolean => NO_VALUE.test(text);

export const isFilled = (cell: Cell | undefined): boolean =>
  typeof cell === 'string' ? cell.trim() !== '' : typeof cell === 'number';

export type Kind = 'blank' | 'number' | 'date' | 'text';

export function kindOf(written: Cell | undefined): Kind {
  const cell = tidyCell(written);
  if (typeof cell !== 'string') return cell === null ? 'blank' : 'number';
  if (!/\d/.test(cell)) return meansNothing(cell) ? 'blank' : 'text';
  return parseDate(cell) ? 'date' : parseAmount(cell) ? 'number' : 'text';
}

/** The kind that most of the filled cells have. */
export function usualKind(cells: (Cell | undefined)[]): Kind {
  const kinds = cells.map(kindOf).filter((kind) => kind !== 'blank');
  const most = (kind: Kind) => kinds.filter((each) => each === kind).length > kinds.length / 2;
  return kinds.length === 0 ? 'blank' : most('number') ? 'number' : most('date') ? 'date' : 'text';
}
