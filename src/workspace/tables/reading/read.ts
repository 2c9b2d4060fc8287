import type { FileInfo } from '../../../core/files';
import { messageOf } from '../../../core/failure';
import { extensionOf } from '../../../core/path';
import type { ReadableFiles } from '../../../core/sandbox';
import type { Cell } from '../../../core/tables';
import { counted, formatBytes } from '../../../core/wording';
import { parseCsv } from '../../../formats/csv';
import { decodeText } from '../../../formats/text';
import { readSheets } from '../../../formats/xlsx';
import { readColumns } from './columns';
import type { FieldData } from './field';
import { findLayouts, type Layout } from './layout';
import { limits } from '../limits';
import { dropTotals } from './totals';

export type TableFiles = Pick<ReadableFiles, 'list' | 'read'>;

export interface TableData extends Layout {
  /** Which of its file's tables it is: a sheet's name, a number, or both. */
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

/** From the delimiters outside quotes in its start, so that a huge file is refused without being parsed. */
function estimateCells(text: string): number {
  const sample = text.slice(0, 100_000);
  const bare = sample.replace(/"[^"]*"/g, '');
  const delimiter = ['\t', ';'].find((each) => bare.split(each).length > countLines(bare)) ?? ',';
  return (bare.split(delimiter).length * text.length) / sample.length;
}

function readGrid(path: string, grid: Cell[][], delimiter: string, sheet?: string): TableData[] {
  checkSize(path, grid.length - 1, limits.rows, 'row');

  const width = grid.reduce((most, row) => Math.max(most, row.findLastIndex(Boolean) + 1), 0);
  checkSize(path, width, limits.columns, 'column');
  checkSize(path, width * grid.length, limits.cells, 'cell');
  return findLayouts(grid).map((layout, index, { length }) => {
    const { rows, notes } = dropTotals(layout.rows);
    const fields = readColumns(layout.headers, rows, delimiter);
    const part = length > 1 ? `${sheet ?? ''} ${index + 1}`.trim() : sheet;
    return { ...layout, rows, notes: [...layout.notes, ...notes], sheet: part, delimiter, fields };
  });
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
    tables = sheets.flatMap(({ name, rows }) => readGrid(path, rows, ',', name));
  } else {
    const text = decodeText(bytes, path);
    checkSize(path, countLines(text) - 1, limits.rows, 'row');
    if (text.length > limits.cells)
      checkSize(path, estimateCells(text) * 0.8, limits.cells, 'cell');
    let csv;
    try {
      csv = parseCsv(text);
    } catch (cause) {
      throw new Error(`${path} cannot be read as a table. ${messageOf(cause)}`, { cause });
    }
    tables = readGrid(path, csv.rows, csv.delimiter);
  }
  return tables.filter(({ fields }) => fields.length > 0);
}
