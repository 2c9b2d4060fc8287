import type { Cell, QueryOptions } from '../../core/tables';
import { writeCsv } from '../../formats/csv';
import type { LoadedTable } from './catalog';
import { readTables, type TableData, type TableFiles } from './reading/read';
import type { Statement } from './sqlite';

/** The rows as the file spells them, or undefined if one of them is not a row of the file. */
function asWritten(rows: Cell[][], data: TableData, columns: number[]): Cell[][] | undefined {
  const places = new Map(
    rows.map((row) => [JSON.stringify(row), { rows: [] as Cell[][], next: 0 }]),
  );
  data.rows.forEach((written, row) => {
    const key = JSON.stringify(columns.map((column) => data.fields[column]?.values[row]));
    places.get(key)?.rows.push(written);
  });
  const result: Cell[][] = [];
  for (const row of rows) {
    const place = places.get(JSON.stringify(row));
    const written = place?.rows[place.next++ % place.rows.length];
    if (!written) return undefined;
    result.push(columns.map((column) => written[column] ?? null));
  }
  return result;
}

/**
 * A result as a file. Rows picked from one table keep its headers, delimiter and spelling. Anything
 * computed or joined is written plainly throughout, so that one file never mixes 1,50 with 1.5.
 */
export async function resultFile(
  rows: Cell[][],
  { columns, origins }: Statement,
  tables: LoadedTable[],
  files: TableFiles,
  format: NonNullable<QueryOptions['saveAs']>,
): Promise<string> {
  const sources = origins.map((origin) => {
    const table = tables.find(({ name }) => name === origin?.table);
    const index = table?.fields.findIndex(({ name }) => name === origin?.column) ?? -1;
    return { table, index, field: table?.fields[index] };
  });
  let headers = columns.map((name, at) => {
    const field = sources[at]?.field;
    return field?.name === name ? field.header : name;
  });
  if (!headers.some(Boolean)) headers = columns;

  const table = sources[0]?.table;
  const single = table && sources.every((source) => source.table === table && source.field);
  const data = single
    ? (await readTables(files, table.file)).find(({ sheet }) => sheet === table.sheet)
    : undefined;
  const written =
    data &&
    asWritten(
      rows,
      data,
      sources.map(({ index }) => index),
    );
  const plain = () =>
    rows.map((row) =>
      row.map((cell, at) => {
        const { decimals = 0 } = sources[at]?.field ?? {};
        const money =
          decimals === 2 && typeof cell === 'number' && Number(cell.toFixed(2)) === cell;
        return money ? cell.toFixed(2) : cell;
      }),
    );
  const delimiter =
    format === 'tsv' ? '\t' : written && data.delimiter === ';' && columns.length > 1 ? ';' : ',';
  const text = writeCsv([headers, ...(written ?? plain())], delimiter);
  // Without the mark, Excel reads UTF-8 as the local code page.
  return /\P{ASCII}/u.test(text) ? `\ufeff${text}` : text;
}
