import type { Cell } from '../../../core/tables';
import { dateOf, parseDate, parseDateNumber, type DateOrder, type WrittenDate } from './dates';
import { keepStrays, readMost, type FieldData, type Readings } from './field';

/** Strict, since an "amount due" or "sales to date" of 45000 must stay a number. */
const DATE_HEADER =
  /^(date|datum|fecha)(_|$)|(?<!to)_date$|datum$|^(order|start|end|due|birth|ship|invoice)date$|^(day|dob|born|when_|timestamp|datetime)$|ed_(at|on)$/;

export function readDates(cells: Cell[], name: string) {
  if (/(^|_)version$/.test(name)) return undefined;
  const dated = DATE_HEADER.test(name);
  const parse = (cell: string | number) =>
    parseDate(String(cell)) ?? (dated ? parseDateNumber(String(cell)) : undefined);
  return readMost<WrittenDate>(cells, parse, ['day', 'month']);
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

export function fillDates(
  field: FieldData,
  cells: Cell[],
  { parsed: dates, votes, contested }: Readings<WrittenDate>,
  others: number,
) {
  const open = dates.findIndex((date) => date?.day && date.month && date.day !== date.month);
  const evidence = votes || others || Number(dates[open]?.dotted ?? 0);
  field.type = 'date';
  field.order = evidence === 0 && open >= 0 ? likelierOrder(dates) : evidence < 0 ? 'month' : 'day';
  const values = dates.map((date) => (date && dateOf(date, field.order)) ?? null);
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
