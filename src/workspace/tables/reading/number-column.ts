import type { Cell } from '../../../core/tables';
import { examples, keepStrays, readMost, type FieldData } from './field';
import { decimalsOf, parseAmount, valueOf, type Amount } from './numbers';

/** Digits that a number would not keep: a leading zero, more than 15 of them, a dialling code, 12E3. */
const CODE = /^(?:'?0[\d ]+|\d{16,}|\+\d[\d ]{8,}|\d+[eE]\d+)$/;
/** Under these headers 555 123 456 is not in thousands, and 1.10 is not 1.1. */
const CODE_HEADERS: [RegExp, RegExp][] = [
  [
    /(^|_)(phone|telephone|tel|telefon|mobile|fax|zip|postcode|iban|isbn|sku)(_|$)/,
    /^\+|^[\d ]+ \d+$/,
  ],
  [/(^|_)(version|ip)(_|$)/, /\./],
];

export function readAmounts(cells: Cell[], name: string) {
  const grouped = CODE_HEADERS.find(([header]) => header.test(name))?.[1];
  const parse = (cell: string | number) =>
    typeof cell === 'number' ? { dot: cell, comma: cell, unit: '' } : parseAmount(cell);
  const readings = readMost<Amount>(cells, parse, ['dot', 'comma']);
  const isCode = (cell: Cell) =>
    typeof cell === 'string' && (CODE.test(cell) || grouped?.test(cell));
  return readings && !cells.some(isCode) ? readings : undefined;
}

/** Between commas 1.234 is plain enough, and so is 1,234 beside other sizes of number or a currency. */
export const looksEnglish = (amount: Amount | undefined): boolean =>
  amount !== undefined &&
  (amount.unit !== '' ||
    amount.dot === amount.comma ||
    Math.abs(amount.dot ?? 0) >= 10_000 ||
    !Number.isInteger(amount.dot));

export function fillNumbers(
  field: FieldData,
  cells: Cell[],
  parsed: (Amount | undefined)[],
  sure: boolean,
) {
  // Among plain numbers, "2 laps" is not one more of them.
  const worded = (amount?: Amount) => amount?.unit && /^\p{L}\p{Ll}{2,}$/u.test(amount.unit);
  const few =
    parsed.some(worded) && parsed.filter(worded).length < parsed.filter(Boolean).length / 2;
  const amounts = few ? parsed.map((amount) => (worded(amount) ? undefined : amount)) : parsed;
  const units = new Map<string, string>();
  for (const amount of amounts) {
    if (amount?.unit) units.set(amount.unit.toLowerCase().replace(/(?<=...)s$/, ''), amount.unit);
  }
  const [unit] = units.values();
  if (units.size > 1) {
    field.mixed = true;
    field.notes.push(
      `${field.name} mixes units (${examples(units.values())}), which are not converted.`,
    );
    return;
  }
  field.type = 'number';
  field.values = cells.map((_, row) => {
    const amount = amounts[row];
    const value = amount ? (valueOf(amount, field.mark) ?? null) : null;
    if (value === null) return null;
    field.decimals = Math.max(field.decimals, decimalsOf(value));
    field.magnitude += Math.abs(value);
    return value;
  });
  if (field.decimals < 2 && cells.slice(0, 20).some((cell) => /[.,]\d0(?!\d)/.test(String(cell))))
    field.decimals = 2;
  if (unit) field.notes.push(`${field.name} has the unit "${unit}".`);
  const open = sure ? -1 : amounts.findIndex((a) => a?.dot && a.comma && a.dot !== a.comma);
  if (open >= 0) {
    const mark = String(cells[open]).includes(field.mark) ? 'decimal mark' : 'thousands separator';
    field.notes.push(
      `${field.name} is ambiguous: "${cells[open]}" was read as ${field.values[open]}, with a ${mark}.`,
    );
  }
  keepStrays(field, cells, 'number');
}
