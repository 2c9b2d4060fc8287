import type { Change, FileInfo, Operation } from '../core/files';
import { checkFileSize } from '../core/limits';
import { cleanPath, folderOf, isWithin } from '../core/path';
import { missingPath } from '../formats/missing-path';
import { Draft, folderInfo, type Step, type Tree } from './draft';

const MAX_NAME = 255;
const MAX_PATH = 4096;

function newPath(raw: string): string {
  const path = cleanPath(raw);
  if (!path) throw new Error('The path is empty. Give a file name.');
  if (/\p{Cc}/u.test(path)) throw new Error('A name cannot hold a line break or a tab.');
  if (path.length > MAX_PATH || path.split('/').some((name) => name.length > MAX_NAME)) {
    throw new Error(`A name may be at most ${MAX_NAME} characters. Use a shorter one.`);
  }
  return path;
}

const taken = ({ path, kind }: FileInfo) =>
  new Error(`${path} already exists as a ${kind}. Use another name.`);

/**
 * The steps that the operations come to. Throws if any is invalid. Every backend plans here, so all
 * obey the same rules. `keep` takes new bytes and gives the version that they will be stored under.
 */
export function plan(
  tree: Tree,
  operations: readonly Operation[],
  keep: (data: Uint8Array) => string,
): Step[] {
  const draft = new Draft(tree);

  function existing(raw: string): FileInfo {
    const path = cleanPath(raw);
    if (!path) throw new Error('That is the whole workspace. Name a file or folder in it.');
    const info = draft.get(path);
    if (!info) throw missingPath(path, draft.within(''));
    return info;
  }

  function write(path: string, data: Uint8Array) {
    checkFileSize(path, data.length);
    const [size, modified] = [data.length, Date.now()];
    draft.put({ path, kind: 'file', size, modified, version: keep(data) }, draft.origin(path));
  }

  function transfer(kind: 'move' | 'copy', { path }: FileInfo, to: string) {
    if (kind === 'move' && to === path) return;
    const there = draft.get(to);
    if (there) throw taken(there);
    if (isWithin(to, path)) throw new Error(`${path} cannot go inside itself.`);
    for (const info of draft.within(path)) {
      const origin = kind === 'move' ? draft.origin(info.path) : undefined;
      if (kind === 'move') draft.remove(info.path);
      draft.put({ ...info, path: to + info.path.slice(path.length) }, origin);
    }
  }

  for (const operation of operations) {
    switch (operation.kind) {
      case 'create':
      case 'overwrite': {
        const path = newPath(operation.path);
        const there = draft.get(path);
        if (there && (operation.kind === 'create' || there.kind === 'folder')) throw taken(there);
        write(path, operation.data);
        break;
      }
      case 'update': {
        const { path, kind, version } = existing(operation.path);
        if (kind !== 'file' || version !== operation.version) {
          throw new Error(`${path} has changed since it was read. Read it again.`);
        }
        write(path, operation.data);
        break;
      }
      case 'mkdir': {
        const path = newPath(operation.path);
        const there = draft.get(path);
        if (there?.kind === 'file') throw taken(there);
        if (!there) draft.put(folderInfo(path));
        break;
      }
      case 'delete':
        for (const { path } of draft.within(existing(operation.path).path)) draft.remove(path);
        break;
      default:
        transfer(operation.kind, existing(operation.path), newPath(operation.to));
    }
  }
  return draft.steps();
}

/** The steps as people speak of them: a folder counts only if nothing in it changed. */
export function changesOf(steps: readonly Step[]): Change[] {
  const parents = new Set(steps.map(({ path }) => folderOf(path)));
  const movedAway = new Set(steps.map(({ from }) => from));
  return steps.flatMap(({ path, before, after, from }) => {
    const counts = (info?: FileInfo) => info && (info.kind === 'file' || !parents.has(path));
    const lost = counts(before) && !movedAway.has(path);
    if (lost && before?.kind === after?.kind && from === undefined) return { kind: 'edited', path };
    const changes: Change[] = lost ? [{ kind: 'deleted', path }] : [];
    if (counts(after))
      changes.push(from ? { kind: 'moved', path, from } : { kind: 'created', path });
    return changes;
  });
}
