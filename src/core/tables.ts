export type Cell = string | number | null;

export interface Column {
  /** As it is written in SQL, unquoted. */
  name: string;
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
  columns: Column[];
  /** What a reader should know, such as an ambiguous date column or a totals row left out. */
  notes: string[];
}

export interface QueryResult {
  columns: string[];
  rows: Cell[][];
  notes: string[];
}

/** Read-only SQLite over every CSV, TSV and sheet. */
export interface Tables {
  /** The tables in one file; none if it is not a table. */
  describe(path: string): Promise<Table[]>;
  /** Throws an error that holds the nearest real names. */
  query(sql: string, signal?: AbortSignal): Promise<QueryResult>;
}
