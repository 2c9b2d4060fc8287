import { createTables } from '../../src/cli/sandbox';
import { decodeText } from '../../src/formats/text';
import { createDocuments } from '../../src/workspace/documents/documents';
import { memoryFiles } from '../../src/workspace/memory-files';

export const bytes = (content) =>
  typeof content === 'string' ? new TextEncoder().encode(content) : content;

/** The real workspace, in memory. `readText(path)` and `paths()` are there for assertions. */
export function memoryWorkspace(contents: Record<string, string | Uint8Array> = {}) {
  const files = memoryFiles(
    Object.fromEntries(Object.entries(contents).map(([path, content]) => [path, bytes(content)])),
  );
  const tables = createTables(files);
  return {
    files,
    documents: createDocuments(files),
    tables,
    close: () => tables.close(),
    readText: async (path) => decodeText(await files.read(path)),
    paths: async () =>
      (await files.list()).filter(({ kind }) => kind === 'file').map(({ path }) => path),
  };
}
