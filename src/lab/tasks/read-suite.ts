import type { z } from 'zod';
import { messageOf } from '../../core/failure';
import { cleanPath, extensionOf, folderOf, isWithin, joinPath, nameOf } from '../../core/path';
import {
  caseSchema,
  fixtureSchema,
  outcomeSchema,
  outcomeTask,
  type FileSet,
  type Suite,
  type Task,
} from './task';

const decode = (data: Uint8Array) => new TextDecoder().decode(data);

export function parseJson(text: string, where: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Error(`${where} is not valid JSON: ${messageOf(error)}`, { cause: error });
  }
}

export function validate<Value>(schema: z.ZodType<Value>, json: unknown, where: string): Value {
  const parsed = schema.safeParse(json);
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.map(({ path, message }) =>
    [path.join('.'), message].filter(Boolean).join(': '),
  );
  throw new Error(`${where}: ${faults.slice(0, 3).join('; ')}.`);
}

/** Reads the text of a `task.json` that goes with these starting files. */
export function readOutcomeTask(name: string, text: string, files: FileSet, where = name): Task {
  const spec = validate(outcomeSchema, parseJson(text, where), where);
  for (const check of spec.checks) {
    if ('same_as' in check && !Object.hasOwn(files, check.same_as))
      throw new Error(`${where}: same_as names ${check.same_as}, which is not in files/.`);
  }
  return outcomeTask(name, spec, files);
}

function tasksInValue(json: unknown, name: string, where: string): Task[] {
  if (typeof json !== 'object' || json === null || 'passed' in json) return [];
  if ('question' in json) {
    const spec = validate(caseSchema, json, where);
    const kind = spec.accepted.length === 0 ? 'none fits' : 'one fits';
    return [{ format: 'case', name: spec.id, kind, turns: [spec.question], files: {}, spec }];
  }
  if (!('task' in json)) return [];
  const spec = validate(fixtureSchema, json, where);
  const files = Object.fromEntries(
    Object.entries(spec.files ?? {}).map(([path, text]) => [
      cleanPath(path),
      new TextEncoder().encode(text),
    ]),
  );
  return [{ format: 'fixture', name: spec.id ?? name, turns: [spec.task], files, spec }];
}

/** The fixtures or single-call cases in a JSON or JSON Lines file. Other data gives none. */
function tasksInFile(path: string, data: Uint8Array): Task[] {
  const stem = nameOf(path).replace(/\.\w+$/, '');
  if (extensionOf(path) === 'jsonl') {
    return decode(data)
      .split('\n')
      .flatMap((line, i) => {
        const where = `${path}, line ${i + 1}`;
        return line.trim() ? tasksInValue(parseJson(line, where), `${stem}-${i + 1}`, where) : [];
      });
  }
  if (extensionOf(path) !== 'json') return [];
  const json = parseJson(decode(data), path);
  return Array.isArray(json)
    ? json.flatMap((item, i) => tasksInValue(item, `${stem}-${i + 1}`, `${path}, item ${i + 1}`))
    : tasksInValue(json, stem, path);
}

const isLitter = (path: string) => /(?:^|\/)(?:__MACOSX\/|\.DS_Store$|\._[^/]*$)/.test(path);

/** Finds every task among the files of a folder or zip, at any depth. */
export function readSuite(name: string, source: FileSet): Suite {
  const files = Object.entries(source)
    .map(([path, data]) => [cleanPath(path), data] as const)
    .filter(([path]) => !isLitter(path))
    .sort(([a], [b]) => (a < b ? -1 : 1));
  const specs = new Map(
    files.filter(([path]) => nameOf(path) === 'task.json').map(([p, data]) => [folderOf(p), data]),
  );
  const starting = new Map<string, [string, Uint8Array][]>();
  const loose: Task[] = [];
  for (const [path, data] of files) {
    // The outermost task wins, since a task's own files may hold a task.json.
    const parts = path.split('/');
    const owner = parts.map((_, i) => parts.slice(0, i).join('/')).find((dir) => specs.has(dir));
    if (owner === undefined) {
      loose.push(...tasksInFile(path, data));
      continue;
    }
    const own = starting.get(owner) ?? [];
    const root = joinPath(owner, 'files');
    if (path !== root && isWithin(path, root)) own.push([path.slice(root.length + 1), data]);
    starting.set(owner, own);
  }
  const folders = [...starting.keys()];
  const shortNames = new Set(folders.map(nameOf)).size === folders.length;
  const tasks = folders
    .map((folder) =>
      readOutcomeTask(
        (shortNames ? nameOf(folder) : folder) || name,
        decode(specs.get(folder) ?? new Uint8Array()),
        Object.fromEntries(starting.get(folder) ?? []),
        joinPath(folder, 'task.json'),
      ),
    )
    .concat(loose);
  if (tasks.length === 0) {
    throw new Error(
      `${name} holds no tasks. A task is a folder with a task.json, a fixture in a .json file, or a line of a .jsonl file.`,
    );
  }
  const seen = new Set<string>();
  for (const task of tasks) {
    if (seen.has(task.name)) throw new Error(`Two tasks are called ${task.name}. Rename one.`);
    seen.add(task.name);
  }
  return { name, tasks };
}
