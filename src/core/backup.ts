/** What a backup holds, for the user to see before it replaces anything. */
export interface BackupSummary {
  created: number;
  /** By what is counted, such as `file` or `chat`. */
  counts: Record<string, number>;
}

/** Called with the share of the work that is done, from 0 to 1. */
export type OnProgress = (share: number) => void;

export interface Backups {
  create(onProgress: OnProgress): Promise<Blob>;
  inspect(zip: Blob): Promise<BackupSummary>;
  /** Replaces all stored data, or throws and changes none. */
  restore(zip: Blob, onProgress: OnProgress): Promise<void>;
}
