import type { FileInfo } from '../core/files';
import type { ReadableFiles, ScriptOutcome, ScriptRequest, ShellOutcome } from '../core/sandbox';
import type { Gathered, QueryOptions, QueryResult, Table } from '../core/tables';

export type FileAccess = Omit<NonNullable<ScriptRequest['files']>, 'source'>;
export type ScriptJob = Pick<ScriptRequest, 'source' | 'input' | 'vars'> & { access?: FileAccess };

/** What the page may ask of a worker. */
export interface WorkerSide {
  describe(path: string, gathered?: Gathered): Promise<Table[]>;
  query(sql: string, options: QueryOptions): Promise<QueryResult>;
  script(job: ScriptJob): Promise<ScriptOutcome>;
  check(source: string): Promise<string | undefined>;
  shell(command: string): Promise<ShellOutcome>;
}

/** All that a worker may ask of the page. */
export interface PageSide extends Pick<Source, 'list'> {
  /** A piece of a file. Copying a large one in one message would hold up the page. */
  readFrom(path: string, offset: number): Promise<{ piece: Uint8Array; size: number }>;
  /** The work that the deadline applies to begins now. */
  started(): void;
  output(text: string): void;
  halt(reason: string): void;
}

export interface Source extends Pick<ReadableFiles, 'read'> {
  list(): Promise<readonly FileInfo[]>;
}

export interface TableEngine {
  describe(path: string, gathered?: Gathered): Promise<Table[]>;
  query(sql: string, options: QueryOptions, onLoaded?: () => void): Promise<QueryResult>;
  close(): void;
}

export type OpenTables = (files: Source) => Promise<TableEngine>;
