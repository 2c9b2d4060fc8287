export interface FileInfo {
  path: string;
  kind: 'file' | 'folder';
  size: number;
  modified: number;
  /** Differs whenever the content may differ. */
  version: string;
}

/** One step of a change. Missing parent folders are made. Only `update` and `overwrite` replace bytes. */
export type Operation =
  | { kind: 'create'; path: string; data: Uint8Array }
  /** An edit or append. It fails if the file is no longer at `version`. */
  | { kind: 'update'; path: string; data: Uint8Array; version: string }
  | { kind: 'overwrite'; path: string; data: Uint8Array }
  | { kind: 'move' | 'copy'; path: string; to: string }
  | { kind: 'delete' | 'mkdir'; path: string };

/** What the journal says happened to one file or folder. */
export interface Change {
  kind: 'created' | 'edited' | 'moved' | 'deleted';
  path: string;
  /** Where a moved file was before. */
  from?: string;
}

export interface Files {
  /** Every file and folder, sorted by path. Cheap enough to call at every step. */
  list(): Promise<readonly FileInfo[]>;
  stat(path: string): Promise<FileInfo | undefined>;
  read(path: string): Promise<Uint8Array>;
  /**
   * Applies the operations in order, all or none, and journals them under `turn`, the unit of Undo.
   * Throws an error whose message is fit for the model and the user.
   */
  apply(operations: readonly Operation[], turn: string): Promise<Change[]>;
}
