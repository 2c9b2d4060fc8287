import type { FileInfo, Files, Operation } from './files';
import type { Tables } from './tables';

export interface DocumentText {
  text: string;
  /** Only `text` files are shown as they are stored. */
  format: 'text' | 'html' | 'pdf' | 'docx' | 'xlsx';
  /** For a PDF, the line (from 1) on which each page starts. */
  pageLines?: number[];
  /** The encoding that it was read in, if that was only a guess. */
  guessed?: string;
}

export interface Passage {
  path: string;
  /** From 1, in the document's text. */
  line: number;
  page?: number;
  text: string;
}

export interface RankedPassage extends Passage {
  score: number;
}

export interface GrepQuery {
  pattern: string;
  /** Take the pattern as plain text. */
  literal?: boolean;
  ignoreCase?: boolean;
  /** A file or folder. */
  path?: string;
  /** A glob on the files to look in. */
  include?: string;
  limit: number;
}

export interface GrepResult {
  /** The first `limit` matching lines. */
  lines: Passage[];
  /** Every file with a match, and how many of its lines match. */
  files: { path: string; lines: number }[];
  /** Files whose text could not be read, so that "no matches" is never a guess. */
  skipped: { path: string; reason: string }[];
}

export interface Replacement {
  old: string;
  text: string;
  all?: boolean;
  wholeWords?: boolean;
  /** The files were picked by a pattern, so it is no fault that one cannot hold the text. */
  among: boolean;
}

export interface Replaced {
  path: string;
  count: number;
  /** The first line as changed. With no match, the likeliest lines; with too many, the first few. */
  lines: string;
  /** Missing if nothing would change, or if one match was wanted and there are more. */
  update?: Operation;
}

export type Rewritten =
  { outcome: 'same' } | { outcome: 'taken' } | { outcome: 'added' | 'replaced'; data: Uint8Array };

/** The text of files of every kind. */
export interface Documents {
  /** Throws, naming the cause, for a scan, a locked file or a binary. */
  text(path: string): Promise<DocumentText>;
  grep(query: GrepQuery): Promise<GrepResult>;
  /** Best first. `path` narrows the search to a file or folder. */
  search(query: string, options: { path?: string; limit: number }): Promise<RankedPassage[]>;
  /** These two work out an edit, in the file's own encoding and line endings. They write nothing. */
  replaced(files: readonly FileInfo[], replacement: Replacement): Promise<Replaced[]>;
  rewritten(
    path: string,
    content: string,
    mode: 'create' | 'overwrite' | 'append',
  ): Promise<Rewritten>;
}

export interface Workspace {
  files: Files;
  documents: Documents;
  tables: Tables;
}

/** The page that a line is on, for a document that has pages. */
export const pageAt = ({ pageLines }: DocumentText, line: number): { page?: number } =>
  pageLines ? { page: pageLines.findLastIndex((start) => start <= line) + 1 } : {};

/** The two spellings that the screen turns into links. */
export const cite = ({ path, line, page }: Passage): string =>
  page ? `${path} page ${page}` : `${path}:${line}`;
