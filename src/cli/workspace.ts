import type { Files } from '../core/files';
import type { Workspace } from '../core/workspace';
import { folderFiles } from '../workspace/disk/folder-files';
import { createDocuments } from '../workspace/documents/documents';
import { memoryFiles } from '../workspace/memory-files';
import { createTables } from './sandbox';

function workspaceOn(files: Files): Workspace & { close(): void } {
  const tables = createTables(files);
  return { files, documents: createDocuments(files), tables, close: () => void tables.close() };
}

export const openFolder = (folder: string) => workspaceOn(folderFiles(folder));

/** A workspace in memory, apart from the user's files. */
export const scratchWorkspace = async (files: Record<string, Uint8Array>) =>
  workspaceOn(memoryFiles(files));
