import type { Details } from './tool';

export type Cell = string | number | null;

export interface Column {
  /** As it is written in SQL, unquoted. */
  name: string;
  /** As the file spells it. */
  header?: string;
  type: 'text' | 'number' | 'date';
  /** How many different values it holds. */
  distinct: number;
  /** The commonest values, at most 20. */
  values: Cell[];
}

export interface Table {
  name: string;
  path: string;
  rows: number;
  /** The lines above its header. */
  title?: string;
  columns: Column[];
  /** What a reader should know, such as an ambiguous date column or a totals row left out. */
  notes: string[];
}

export interface Rows {
  columns: string[];
  /** The first rows, as many as were asked for. */
  rows: Cell[][];
  /** How many there are in all. */
  total: number;
}

export interface QueryResult extends Rows {
  notes: string[];
  /** The files that the query read. */
  paths: string[];
  /** No row met the query's conditions, even if it gave a row such as a count of 0. */
  unmatched: boolean;
  /** The rows that a sum, count or grouping was computed from. */
  behind?: Rows;
  /** The whole result as the text of a file, when `saveAs` asked for it. */
  file?: string;
}

/** What the screen shows for a call of the sql tool. */
export interface QueryDetails extends Details, Omit<QueryResult, 'file' | 'unmatched'> {
  kind: 'query';
  query: string;
}

/** A table that is in no file. It is read as if `csv` were the file at `path`. */
export interface Gathered {
  path: string;
  csv: string;
}

export interface QueryOptions {
  /** The most rows to return. The default is 1,000. */
  limit?: number;
  saveAs?: 'csv' | 'tsv';
  timeoutMs?: number;
  /** Files that the query must not read, under any of their names. */
  withheld?: string[];
  gathered?: Gathered;
}

/** Whether a file can hold tables. Excel's `~$` lock files and macOS's `._` files cannot. */
export const isTableFile = (path: string): boolean =>
  /\.(csv|tsv|xls[xm])$/i.test(path) && !/(^|\/)(~\$|\._)[^/]*$/.test(path);

/** Read-only SQLite over every CSV, TSV and sheet. */
export interface Tables {
  /** The tables in one file; none if it is not a table. */
  describe(path: string, gathered?: Gathered): Promise<Table[]>;
  /** Throws an error that holds the nearest real names. */
  query(sql: string, signal?: AbortSignal, options?: QueryOptions): Promise<QueryResult>;
}
