import type { FileInfo } from '../../core/files';
import { messageOf } from '../../core/failure';
import { extensionOf } from '../../core/path';
import type { ReadableFiles } from '../../core/sandbox';
import type { Cell } from '../../core/tables';
import { counted, formatBytes } from '../../core/wording';
import { parseCsv } from '../../formats/csv';
import { decodeText } from '../../formats/text';
import { readSheets } from '../../formats/xlsx';
import { readColumns, type FieldData } from './columns';
import { findLayout, type Layout } from './layout';
import { limits } from './limits';
import { dropTotals } from './totals';

export type TableFiles = Pick<ReadableFiles, 'list' | 'read'>;

export interface TableData extends Layout {
  sheet?: string;
  delimiter: string;
  fields: FieldData[];
}

export const isWorkbook = (path: string): boolean => extensionOf(path).startsWith('xls');

function checkSize(path: string, count: number, limit: number, noun: string) {
  if (count <= limit) return;
  throw new Error(
    `${path} has more than ${counted(limit, noun)}, the limit for a table. Split it.`,
  );
}

function countLines(text: string): number {
  let lines = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) lines++;
  return lines;
}

function readGrid(path: string, grid: Cell[][], delimiter: string, sheet?: string): TableData {
  checkSize(path, grid.length - 1, limits.rows, 'row');
  checkSize(
    path,
    grid.reduce((sum, row) => sum + row.length, 0),
    limits.cells,
    'cell',
  );
  const width = grid.reduce((most, row) => Math.max(most, row.findLastIndex(Boolean) + 1), 0);
  checkSize(path, width, limits.columns, 'column');
  checkSize(path, width * grid.length, limits.cells, 'cell');
  const layout = findLayout(grid);
  const { rows, notes } = dropTotals(layout.rows);
  const fields = readColumns(layout.headers, rows, delimiter);
  return { ...layout, rows, notes: [...layout.notes, ...notes], sheet, delimiter, fields };
}

/** The tables in a file. Empty sheets are left out. */
export async function readTables(
  files: TableFiles,
  { path, size }: FileInfo,
): Promise<TableData[]> {
  if (size > limits.fileBytes) {
    const limit = formatBytes(limits.fileBytes);
    throw new Error(
      `${path} is ${formatBytes(size)}, and the limit for a table is ${limit}. Split it.`,
    );
  }
  const bytes = await files.read(path);
  let tables: TableData[];
  if (isWorkbook(path)) {
    const sheets = await readSheets(bytes, path);
    tables = sheets.map(({ name, rows }) => readGrid(path, rows, ',', name));
  } else {
    const text = decodeText(bytes, path);
    checkSize(path, countLines(text) - 1, limits.rows, 'row');
    let csv;
    try {
      csv = parseCsv(text);
    } catch (cause) {
      throw new Error(`${path} cannot be read as a table. ${messageOf(cause)}`, { cause });
    }
    tables = [readGrid(path, csv.rows, csv.delimiter)];
  }
  return tables.filter(({ fields }) => fields.length > 0);
}
