import { readdir, readFile, stat } from 'node:fs/promises';
import { basename, join, relative, resolve } from 'node:path';
import { checkSuiteSize, importSuite } from '../lab/tasks/import-suite';
import { starterSuite } from '../lab/tasks/starter';
import type { FileSet, Suite } from '../lab/tasks/task';

export interface TaskFilter {
  only?: RegExp;
  levels?: number[];
}

async function readFolder(root: string): Promise<FileSet> {
  const paths = (await readdir(root, { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  checkSuiteSize(await Promise.all(paths.map((path) => stat(path))));
  const files: [string, Uint8Array][] = [];
  for (const path of paths) files.push([relative(root, path), await readFile(path)]);
  return Object.fromEntries(files);
}

async function readSource(source: string): Promise<Suite> {
  const found = await stat(source).catch(() => undefined);
  if (!found && source === 'starter') return starterSuite();
  if (!found)
    throw new Error(`${source} does not exist. Give a folder, a file, a zip or "starter".`);
  const name = basename(resolve(source));
  if (found.isDirectory()) return importSuite(name, await readFolder(source));
  checkSuiteSize([found]);
  return importSuite(name, { [name]: await readFile(source) });
}

export async function loadSuite(source: string, { only, levels }: TaskFilter): Promise<Suite> {
  const suite = await readSource(source);
  const tasks = suite.tasks.filter(
    ({ name, level }) =>
      (only?.test(name) ?? true) && (!levels || (level !== undefined && levels.includes(level))),
  );
  if (tasks.length === 0) throw new Error(`No task of ${suite.name} fits --only and --levels.`);
  return { ...suite, tasks };
}
