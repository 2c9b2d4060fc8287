import { checkImportSize } from '../../core/limits';
import { extensionOf } from '../../core/path';
import { sum } from '../../core/sum';
import { unzipFiles } from '../../formats/zip';
import { readSuite } from './read-suite';
import type { FileSet, Suite } from './task';

// A suite is held in memory whole.
const LIMITS = { maxFiles: 20_000, maxBytes: 200_000_000 };

export const checkSuiteSize = (files: readonly { size: number }[]): void =>
  checkImportSize(files.length, sum(files.map(({ size }) => size)), LIMITS);

/** The tasks in some files, or in the one zip that was given. */
export function importSuite(name: string, files: FileSet): Suite {
  const [only, ...others] = Object.entries(files);
  const title = name.replace(/\.(?:zip|jsonl?)$/i, '');
  const zipped = only && others.length === 0 && extensionOf(only[0]) === 'zip';
  return readSuite(title, zipped ? unzipFiles(only[1], LIMITS) : files);
}
