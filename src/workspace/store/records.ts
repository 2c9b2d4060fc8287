import type { FileInfo } from '../../core/files';
import type { Step } from '../draft';

export interface JournalStep extends Step {
  /** Someone else changed the path in the middle of the turn, so Undo would take that back too. */
  shared?: boolean;
}

/** The net effect of one turn. */
export interface JournalRecord {
  turn: string;
  at: number;
  undone: boolean;
  steps: JournalStep[];
  /** Versions that the turn made and replaced again. They are freed with the record. */
  superseded: string[];
}

export interface LinkRecord {
  root: string;
  handle: FileSystemDirectoryHandle;
  /** What the disk held when it was last read or written, with the disk's own dates. */
  base: FileInfo[];
}

export const versionsOf = ({
  steps,
  superseded,
}: Pick<JournalRecord, 'steps' | 'superseded'>): string[] =>
  [
    ...steps.flatMap(({ before, after }) => [before?.version ?? '', after?.version ?? '']),
    ...superseded,
  ].filter(Boolean);
