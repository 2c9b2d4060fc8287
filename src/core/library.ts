import type { Change, FileInfo, Operation } from './files';
import type { DocumentText } from './workspace';

/** One file before and after a turn. A side is missing where the file did not exist. */
export interface Revision {
  path: string;
  before?: Uint8Array;
  after?: Uint8Array;
}

export interface DiffLine {
  /** A `gap` stands for unchanged lines that are left out. */
  kind: 'same' | 'added' | 'removed' | 'gap';
  text: string;
}

export interface TextDiff {
  lines: DiffLine[];
  added: number;
  removed: number;
}

/** How one file changed. There is no diff for a binary, a very large file or a plain move. */
export interface Comparison {
  diff?: TextDiff;
  summary: string;
}

/** One unit of Undo: a turn of the agent's, or one thing that the user did. */
export interface TurnChanges {
  turn: string;
  at: number;
  undone: boolean;
  changes: Change[];
}

export interface BinItem extends FileInfo {
  deleted: number;
}

/** A file to import, or an empty folder. */
export interface Picked {
  path: string;
  file?: File;
}

export interface Imported {
  added: number;
  /** Files that were already there, byte for byte. */
  same: number;
  /** The new names of files whose own name was taken. */
  renamed: string[];
}

export type OnProgress = (done: number, total: number) => void;

interface FileView extends Pick<DocumentText, 'pageLines'> {
  info: FileInfo;
  /** Why there is no text. */
  problem?: string;
  lines: number;
  /** The text as stored, if it is small enough for the editor and safe to save again. */
  source?: string;
}

export interface LinkedFolder {
  root: string;
  handle: FileSystemDirectoryHandle;
  /** Changes in the workspace that the disk does not have yet. */
  staged: Change[];
  /** Names exactly these changes, so that only what was reviewed is applied. */
  stamp: string;
}

/** What the user, unlike the agent, can do with the stored files. Calls throw errors fit to show. */
export interface Library {
  /** `next` gives the picked files a few at a time, then none. All are imported, or none. */
  importFiles(next: () => Promise<Picked[]>, onProgress: OnProgress): Promise<Imported>;
  /** Cancels the import or the reading of a linked folder. */
  cancel(): Promise<void>;
  /** A file's bytes, or a zip of a folder. */
  export(path: string): Promise<Blob>;

  view(path: string): Promise<FileView>;
  /** Lines of the file's text, counted from 0. */
  lines(path: string, from: number, count: number): Promise<string[]>;
  /** The first rows of each sheet of a table. */
  sheets(
    path: string,
  ): Promise<{ name: string; rows: (string | number | null)[][]; total: number }[]>;

  /** With a version it saves an edit, keeping encoding and line endings; without, it makes a file. */
  save(path: string, text: string, version?: string): Promise<void>;
  makeFolder(path: string): Promise<void>;
  rename(path: string, to: string): Promise<void>;
  remove(path: string): Promise<void>;
  /** Deletes with no way back. It needs no free space. */
  destroy(path: string): Promise<void>;

  turn(turn: string): Promise<TurnChanges | undefined>;
  /** Newest first. */
  history(limit: number): Promise<TurnChanges[]>;
  compare(turn: string, change: Change): Promise<Comparison>;
  revisions(turn: string): Promise<Revision[]>;
  /** The changes that operations would make, with a comparison for each of the first few. */
  preview(operations: Operation[]): Promise<{ changes: Change[]; comparisons: Comparison[] }>;
  /** Undoes or redoes. Unless forced, it changes nothing if files changed since, and names them. */
  revert(turn: string, undo: boolean, force: boolean): Promise<string[]>;
  clearHistory(): Promise<void>;

  bin(): Promise<BinItem[]>;
  /** Gives the paths that the files came back under. */
  restore(items: Pick<FileInfo, 'path' | 'version'>[]): Promise<string[]>;
  emptyBin(): Promise<void>;

  links(): Promise<LinkedFolder[]>;
  link(handle: FileSystemDirectoryHandle, onProgress: OnProgress): Promise<void>;
  /** Brings in what changed on disk, but for files that changed here too. Gives how many. */
  pull(root: string, onProgress: OnProgress): Promise<number>;
  compareStaged(root: string, change: Change): Promise<Comparison>;
  /** The staged files that changed on disk in the meantime. */
  conflicts(root: string): Promise<string[]>;
  /** Writes the staged changes to disk, but for conflicts, which it names. */
  push(root: string, stamp: string): Promise<string[]>;
  /** Settles a conflict: the workspace's version takes another name, and the disk's comes in. */
  keepBoth(root: string, path: string): Promise<void>;
  unlink(root: string): Promise<void>;
}
