import { counted, formatBytes } from './wording';

const MB = 1_000_000;

export const fileLimits = {
  fileBytes: 250 * MB,
  /** For one import, and for one zip, packed or unpacked. */
  importBytes: 2000 * MB,
  importFiles: 200_000,
  /** A larger file is searched only when the search names it. */
  indexedBytes: 16 * MB,
  /** A larger file opens read-only, and its changes are shown by size. */
  editorBytes: 2 * MB,
};

export function checkFileSize(path: string, bytes: number): void {
  if (bytes <= fileLimits.fileBytes) return;
  const limit = formatBytes(fileLimits.fileBytes);
  throw new Error(`${path} is ${formatBytes(bytes)}, and a file may be at most ${limit}.`);
}

export function checkImportSize(
  files: number,
  bytes: number,
  { maxFiles = fileLimits.importFiles, maxBytes = fileLimits.importBytes } = {},
): void {
  if (files > maxFiles) {
    const limit = counted(maxFiles, 'file');
    throw new Error(`That is ${counted(files, 'file')}, and the limit at one time is ${limit}.`);
  }
  if (bytes > maxBytes) {
    const limit = formatBytes(maxBytes);
    throw new Error(`That is ${formatBytes(bytes)}, and the limit at one time is ${limit}.`);
  }
}
