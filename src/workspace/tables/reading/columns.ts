import { sum } from '../../../core/sum';
import type { Cell } from '../../../core/tables';
import { tidyCell } from './cells';
import { fillDates, readDates } from './date-column';
import type { FieldData } from './field';
import { columnNames } from '../names';
import { fillNumbers, looksEnglish, readAmounts } from './number-column';
import { inspectText } from './text-column';

/** Gives each column a type and clean values. A semicolon as `delimiter` suggests decimal commas. */
export function readColumns(headers: string[], rows: Cell[][], delimiter: string): FieldData[] {
  const names = columnNames(headers);
  const columns = names.map((name, column) => {
    const cells = rows.map((row) => tidyCell(row[column]));
    const dates = readDates(cells, name);
    return { name, cells, dates, amounts: dates ? undefined : readAmounts(cells, name) };
  });
  const votesOf = (kind: 'amounts' | 'dates') =>
    sum(columns, (column) => Math.sign(column[kind]?.votes ?? 0));
  const [dots, days] = [votesOf('amounts'), votesOf('dates')];

  return columns.map(({ name, cells, dates, amounts }, column) => {
    const evidence = amounts?.votes || dots;
    const field: FieldData = {
      name,
      header: headers[column] ?? '',
      type: 'text',
      values: cells,
      notes: [],
      mark: evidence < 0 || (evidence === 0 && delimiter === ';') ? ',' : '.',
      order: 'day',
      mixed: false,
      timed: false,
      padded: false,
      flag: false,
      clock: 0,
      ascii: true,
      decimals: 0,
      magnitude: 0,
    };
    if (dates) fillDates(field, cells, dates, days);
    else if (amounts) {
      const settled = evidence !== 0 || (delimiter === ',' && amounts.parsed.some(looksEnglish));
      fillNumbers(field, cells, amounts.parsed, settled && !amounts.contested);
    } else inspectText(field);
    if (field.type === 'text' && cells.some((cell) => typeof cell === 'number')) {
      field.values = field.values.map((cell) => (cell === null ? null : String(cell)));
    }
    field.ascii = !field.values.some((cell) => typeof cell === 'string' && /[^ -~]/.test(cell));
    return field;
  });
}
