import type { Change, FileInfo } from '../../core/files';
import type { BinItem } from '../../core/library';
import { folderOf } from '../../core/path';
import { byPath, Draft, isSame, type Step, type Tree } from '../draft';
import { changesOf } from '../plan';
import { versionsOf, type JournalRecord, type JournalStep } from './records';
import type { Write } from './store';

export const binKey = ({ path, version }: Pick<FileInfo, 'path' | 'version'>) => [path, version];

function putInBin(write: Write, files: (FileInfo | undefined)[]) {
  const deleted = Date.now();
  for (const file of files) {
    if (file?.kind === 'file')
      write.put('bin', binKey(file), { ...file, deleted } satisfies BinItem);
  }
}

function deletedBy(steps: readonly Step[]) {
  const before = new Map(steps.map((step) => [step.path, step.before]));
  return changesOf(steps).map(({ kind, path }) =>
    kind === 'deleted' ? before.get(path) : undefined,
  );
}

/** The net effect of `later` after `earlier`. */
function merge(earlier: JournalStep[], later: readonly Step[]): JournalStep[] {
  const first = new Map(earlier.map((step) => [step.path, step]));
  const merged = new Map(first);
  const originOf = (path: string) => {
    const step = first.get(path);
    return step ? (step.from ?? (step.before && path)) : path;
  };
  for (const step of later) {
    const prior = first.get(step.path);
    const origin = step.after && (step.from ? originOf(step.from) : prior?.from);
    merged.set(step.path, {
      ...step,
      before: prior ? prior.before : step.before,
      from: origin === step.path ? undefined : origin,
      shared: prior && (prior.shared || !isSame(prior.after, step.before)),
    });
  }
  return [...merged.values()].filter(({ before, after }) => !isSame(before, after)).sort(byPath);
}

/** Changes the tree and, in the same transaction, the turn's record and the bin. */
export async function commitTurn(
  write: Write,
  steps: readonly Step[],
  turn: string,
): Promise<Change[]> {
  if (!steps.length) return [];
  const earlier = await write.get<JournalRecord>('journal', turn);
  const merged = merge(earlier && !earlier.undone ? earlier.steps : [], steps);
  const kept = new Set(versionsOf({ steps: merged, superseded: [] }));
  const touched = versionsOf({ steps: [...steps], superseded: earlier ? versionsOf(earlier) : [] });
  const superseded = [...new Set(touched)].filter((version) => !kept.has(version));
  const record: JournalRecord = { turn, at: Date.now(), undone: false, steps: merged, superseded };
  write.put('journal', turn, record);
  write.commit(steps);
  putInBin(write, deletedBy(steps));
  return changesOf(steps);
}

/** The steps that bring back one side of a turn, and the later work that they would displace. */
function planReversal(tree: Tree, steps: JournalStep[], undo: boolean) {
  const draft = new Draft(tree);
  const conflicts = new Set<string>();
  const displaced: FileInfo[] = [];
  const displace = (info: FileInfo) => {
    conflicts.add(info.path);
    displaced.push(info);
    draft.remove(info.path);
  };
  const sides = steps.map(({ path, before, after, shared }) =>
    undo
      ? { path, wanted: before, expected: after, shared }
      : { path, wanted: after, expected: before },
  );

  for (const { path, wanted, expected, shared } of sides) {
    const now = tree.get(path);
    if (isSame(now, wanted)) continue;
    if (now?.kind !== 'file') {
      if (expected?.kind === 'file') conflicts.add(path);
    } else if (isSame(now, expected) && !shared) draft.remove(path);
    // A file that took the place of a folder which is to go anyway is in nobody's way.
    else if (wanted || expected?.kind === 'file') displace(now);
  }

  // A folder goes only if nothing that came later is in it.
  const leaving = new Set(
    sides.filter((side) => side.expected?.kind === 'folder').map(({ path }) => path),
  );
  for (const path of leaving.size ? tree.keys() : []) {
    const now = draft.get(path);
    if (!now || (now.kind === 'folder' && leaving.has(path))) continue;
    for (let folder = folderOf(path); folder; folder = folderOf(folder)) leaving.delete(folder);
  }
  for (const path of leaving) if (draft.get(path)?.kind === 'folder') draft.remove(path);

  for (const { path, wanted } of sides) {
    if (!wanted || isSame(draft.get(path), wanted)) continue;
    const blocker = draft.blocker(path);
    if (blocker) displace(blocker);
    if (draft.get(path)) draft.within(path).forEach(displace);
    draft.put(wanted);
  }
  return { steps: draft.steps(), conflicts: [...conflicts].sort(), displaced };
}

/** Gives the files that changed since. Unless forced it then does nothing; if forced they go to the bin. */
export async function revertTurn(
  write: Write,
  turn: string,
  undo: boolean,
  force: boolean,
): Promise<string[]> {
  const record = await write.get<JournalRecord>('journal', turn);
  if (!record) throw new Error('The history of this change has been cleared.');
  if (record.undone === undo) return [];
  const { steps, conflicts, displaced } = planReversal(write.tree, record.steps, undo);
  if (conflicts.length && !force) return conflicts;
  write.commit(steps);
  write.put('journal', turn, { ...record, undone: undo });
  for (const file of undo ? deletedBy(record.steps) : [])
    if (file) write.delete('bin', binKey(file));
  putInBin(write, [...displaced, ...(undo ? [] : deletedBy(record.steps))]);
  return [];
}
