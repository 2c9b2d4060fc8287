import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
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

/** A copy in memory of a folder, which may be missing. */
export function folderWorkspace(folder) {
  const paths = existsSync(folder) ? readdirSync(folder, { recursive: true }) : [];
  const files = paths.filter((path) => statSync(join(folder, path)).isFile());
  return memoryWorkspace(
    Object.fromEntries(
      files.map((path) => [path, new Uint8Array(readFileSync(join(folder, path)))]),
    ),
  );
}

/** A file written by another program. tests/fixtures/documents/make.py says which. */
export const fixture = (name) =>
  new Uint8Array(readFileSync(new URL(`../fixtures/documents/${name}`, import.meta.url)));

/** Every file's text and every folder (as null), by path. */
export async function snapshot(files) {
  const pairs = (await files.list()).map(async ({ path, kind }) => [
    path,
    kind === 'file' ? decodeText(await files.read(path)) : null,
  ]);
  return Object.fromEntries(await Promise.all(pairs));
}
