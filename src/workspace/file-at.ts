import type { FileInfo, Files } from '../core/files';
import { cleanPath } from '../core/path';
import { missingPath, notAFile } from '../formats/missing-path';

/** Throws an error that holds the fix unless the path is a file's. */
export async function fileAt(files: Pick<Files, 'stat' | 'list'>, raw: string): Promise<FileInfo> {
  const path = cleanPath(raw);
  const info = await files.stat(path);
  if (info?.kind === 'file') return info;
  throw info || !path ? notAFile(path) : missingPath(path, await files.list());
}
