import type { FileInfo } from '../../core/files';
import type { GrepQuery, GrepResult } from '../../core/workspace';
import { globMatcher } from '../../formats/glob';
import { lineScanner } from '../../formats/line-scan';
import type { TextReader } from './texts';

export async function grep(
  files: readonly FileInfo[],
  read: TextReader,
  query: GrepQuery,
): Promise<GrepResult> {
  const { include, path = '' } = query;
  const { add, result } = lineScanner(query);
  const included = include
    ? globMatcher(include, { anywhere: true, ignoreCase: true })
    : () => true;
  const wanted = files.filter(
    (file) =>
      included(file.path) || (path && included(file.path.slice(path.length + 1) || file.path)),
  );
  for await (const batch of read(wanted)) {
    for (const reading of batch) {
      if ('document' in reading) add(reading.file.path, reading.document);
      else result.skipped.push({ path: reading.file.path, reason: reading.reason });
    }
  }
  return result;
}
