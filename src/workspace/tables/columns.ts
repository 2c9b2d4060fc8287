import type { Cell, Column } from '../../core/tables';
import { counted, excerpt } from '../../core/wording';
import { meansNothing, tidyCell } from './cells';
import { dateOf, parseDate, parseDateNumber, type DateOrder, type WrittenDate } from './dates';
import { columnNames } from './names';
import { decimalsOf, leadingNumber, parseAmount, valueOf } from './numbers';
import type { Amount, DecimalMark } from './numbers';

const DATE_HEADER =
  /(^|_)(date|datum|fecha|dated|day|dob|born|due|when|timestamp|datetime|created|updated|posted)(_|$)|date$|datum$|_(at|on)$/;
const CODE_HEADER =
  /(^|_)(phone|telephone|tel|telefon|mobile|fax|zip|postcode|plz|iban|isbn|sku|version|ip)(_|$)/;
/** Digits that a number would not keep: a leading zero, more than 15 of them, a dialling code, 12E3. */
const CODE = /^(?:'?0[\d ]+|\d{16,}|\+\d[\d ]{8,}|\d+[eE]\d+)$/;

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
  ascii: boolean;
  decimals: number;
  /** The sum of its numbers' sizes, which bounds the rounding error of any sum of them. */
  magnitude: number;
}

export type FieldData = Field & { values: Cell[] };

/** What the cells could be, before the table as a whole has had its say on 1.234 and 03/04. */
interface Survey {
  cells: Cell[];
  amounts?: (Amount | undefined)[];
  dates?: (WrittenDate | undefined)[];
  /** Values that can be read only one way: positive for a dot or the day first. */
  votes: number;
  contested?: boolean;
}

/** Each cell parsed, if at least half of those with a value can be. Gives up early on a column of words. */
function parseMost<Value>(cells: Cell[], parse: (cell: string | number) => Value | undefined) {
  const parsed = new Array<Value | undefined>(cells.length);
  let [fits, misfits] = [0, 0];
  for (let row = 0; row < cells.length; row++) {
    const cell = cells[row] ?? null;
    if (cell === null) continue;
    if ((parsed[row] = parse(cell))) fits++;
    else if (!meansNothing(String(cell)) && ++misfits > 500 + fits * 2) return undefined;
  }
  return fits > 0 && fits >= misfits ? parsed : undefined;
}

function tally<Value>(values: (Value | undefined)[], one: keyof Value, other: keyof Value) {
  const only = (a: keyof Value, b: keyof Value) =>
    values.reduce((n, v) => n + Number(v?.[a] !== undefined && v[b] === undefined), 0);
  const [ayes, noes] = [only(one, other), only(other, one)];
  return { votes: ayes - noes, contested: ayes > 0 && noes > 0 };
}

function survey(cells: Cell[], name: string): Survey {
  const seen = new Map<string | number, WrittenDate | undefined>();
  const dated = DATE_HEADER.test(name);
  const dates = parseMost(cells, (cell) => {
    if (seen.has(cell)) return seen.get(cell);
    const date = parseDate(String(cell)) ?? (dated ? parseDateNumber(String(cell)) : undefined);
    seen.set(cell, date);
    return date;
  });
  const coded = CODE_HEADER.test(name);
  if (dates && !coded) return { cells, dates, ...tally(dates, 'day', 'month') };
  const code = (cell: Cell) =>
    typeof cell === 'string' && (CODE.test(cell) || (coded && /\d\D+\d|^\+/.test(cell)));
  const amounts = cells.some(code)
    ? undefined
    : parseMost<Amount>(cells, (cell) =>
        typeof cell === 'number' ? { dot: cell, comma: cell, unit: '' } : parseAmount(cell),
      );
  return { cells, amounts, ...tally(amounts ?? [], 'dot', 'comma') };
}

const examples = (values: Iterable<Cell>) =>
  [...new Set(values)]
    .slice(0, 3)
    .map((value) => `"${excerpt(String(value), 30)}"`)
    .join(', ');

/** Fills in what could not be parsed: nothing for "n/a", and the text itself for anything else. */
function keepStrays(field: FieldData, cells: Cell[], wanted: string) {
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

function fillNumbers(
  field: FieldData,
  cells: Cell[],
  parsed: (Amount | undefined)[],
  sure: boolean,
) {
  // Among plain numbers, "2 laps" is not one more of them.
  const worded = (amount?: Amount) => /^\p{L}\p{Ll}{2,}$/u.test(amount?.unit ?? '');
  const few = parsed.filter(worded).length < parsed.filter(Boolean).length / 2;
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

/** Files mostly cover a stretch of time, so the likelier reading is the one that spans less of it. */
function likelierOrder(dates: (WrittenDate | undefined)[]): DateOrder {
  const span = (order: DateOrder) => {
    const sorted = [...new Set(dates.map((date) => date?.[order]?.slice(0, 10)))]
      .filter(Boolean)
      .sort();
    const monthly = sorted.length > 2 && sorted.every((date) => date?.endsWith('-01'));
    return monthly ? 0 : Date.parse(sorted.at(-1) ?? '') - Date.parse(sorted[0] ?? '');
  };
  return span('month') < span('day') ? 'month' : 'day';
}

function fillDates(
  field: FieldData,
  { cells, dates = [], votes, contested }: Survey,
  others: number,
) {
  const open = dates.findIndex((date) => date?.day && date.month && date.day !== date.month);
  const evidence = votes || others || Number(dates[open]?.dotted ?? 0);
  field.type = 'date';
  field.order = evidence === 0 ? likelierOrder(dates) : evidence > 0 ? 'day' : 'month';
  const values = Array.from(dates, (date) => (date && dateOf(date, field.order)) ?? null);
  field.timed = values.some((value) => value && value.length > 10 && !value.endsWith(' 00:00:00'));
  field.values = field.timed ? values : values.map((value) => value && value.slice(0, 10));
  if (open >= 0 && (evidence === 0 || contested)) {
    const other = dates[open]?.[field.order === 'day' ? 'month' : 'day'];
    field.notes.push(
      `${field.name} is ambiguous: "${cells[open]}" was read ${field.order} first, as ${field.values[open]}, but could be ${other}.`,
    );
  }
  keepStrays(field, cells, 'date');
}

/** Whether most of its text starts with a number, as ranks and heights do. */
function isMeasure({ values, mark }: FieldData): boolean {
  const sample = values.slice(0, 200).filter((cell) => cell !== null);
  const numeric = sample.filter((cell) => leadingNumber(String(cell), mark) !== undefined);
  return numeric.length > sample.length * 0.6;
}

/** Gives each column a type and clean values. A semicolon as `delimiter` suggests decimal commas. */
export function readColumns(headers: string[], rows: Cell[][], delimiter: string): FieldData[] {
  const names = columnNames(headers);
  const surveys = names.map((name, column) =>
    survey(
      rows.map((row) => tidyCell(row[column])),
      name,
    ),
  );
  const votesOf = (kind: 'amounts' | 'dates') =>
    surveys.reduce((sum, each) => sum + (each[kind] ? Math.sign(each.votes) : 0), 0);
  const [dots, days] = [votesOf('amounts'), votesOf('dates')];

  return surveys.map((found, column) => {
    const evidence = (found.amounts && found.votes) || dots;
    const field: FieldData = {
      name: names[column] ?? '',
      header: headers[column] ?? '',
      type: 'text',
      values: found.cells,
      notes: [],
      mark: evidence < 0 || (evidence === 0 && delimiter === ';') ? ',' : '.',
      order: 'day',
      mixed: false,
      timed: false,
      padded: !found.amounts && found.cells.some((cell) => /^0\d+$/.test(String(cell))),
      ascii: true,
      decimals: 0,
      magnitude: 0,
    };
    if (found.dates) fillDates(field, found, days);
    else if (found.amounts) {
      // Between commas 1.234 is plain enough, and so is 1,234 beside other sizes of number or a currency.
      const plain =
        delimiter === ',' &&
        found.amounts.some(
          (a) =>
            a &&
            (a.unit ||
              a.dot === a.comma ||
              Math.abs(a.dot ?? 0) >= 10_000 ||
              !Number.isInteger(a.dot)),
        );
      fillNumbers(field, found.cells, found.amounts, !found.contested && (evidence !== 0 || plain));
    } else field.mixed = isMeasure(field);
    if (field.type === 'text')
      field.values = field.values.map((cell) => (cell === null ? null : String(cell)));
    field.ascii = !field.values.some((cell) => typeof cell === 'string' && /[^ -~]/.test(cell));
    return field;
  });
}
