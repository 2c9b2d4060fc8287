import * as fs from 'node:fs';
import { join } from 'node:path';
import type { Step } from '../draft';

const REASONS: Record<string, string> = {
  EEXIST: 'a link or another file is in the way',
  ENOTEMPTY: 'it holds a link or a repository',
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  EROFS: 'the disk is read-only',
  ENOSPC: 'the disk is full',
  ENAMETOOLONG: 'the name is too long',
};

/**
 * Everything new is written aside first, then swapped in by renames, which are taken back if one
 * fails. `sources` gives each version's bytes, or the path that holds them now.
 */
export function writeSteps(
  steps: readonly Step[],
  sources: ReadonlyMap<string, Uint8Array | string>,
  locate: (path: string) => string,
): void {
  const undo: (() => void)[] = [];
  let [aside, current] = ['', 'The folder'];
  const slot = (side: 'old' | 'new', index: number) => join(aside, `${side}-${index}`);
  const indexOf = new Map(steps.map(({ path }, index) => [path, index]));

  function rename(from: string, to: string) {
    if (fs.lstatSync(to, { throwIfNoEntry: false }))
      throw Object.assign(new Error(), { code: 'EEXIST' });
    fs.renameSync(from, to);
    undo.push(() => fs.renameSync(to, from));
  }

  /** A file that only moves is renamed, and so keeps its dates and links. */
  function movedFrom({ from, after }: Step): number | undefined {
    const index = from === undefined ? undefined : indexOf.get(from);
    return steps[index ?? -1]?.before?.version === after?.version ? index : undefined;
  }
  const moving = new Set(steps.map(movedFrom));
  const inPlace = (step: Step, index: number) =>
    step.before?.kind === 'file' && step.after?.kind === 'file' && !step.from && !moving.has(index);

  function prepare(step: Step, index: number) {
    const { path, before, after, from } = step;
    if (after?.kind !== 'file' || movedFrom(step) !== undefined) return;
    const source = sources.get(after.version) ?? '';
    if (typeof source === 'string') fs.copyFileSync(locate(source), slot('new', index));
    else fs.writeFileSync(slot('new', index), source, { flush: true });
    if (!from && before?.kind !== 'file') return;
    fs.accessSync(locate(from ?? path), fs.constants.W_OK);
    fs.chmodSync(slot('new', index), fs.statSync(locate(from ?? path)).mode);
  }

  function clear(step: Step, index: number) {
    if (!step.before || inPlace(step, index)) return;
    const place = locate(step.path);
    if (step.before.kind === 'file') return rename(place, slot('old', index));
    fs.rmdirSync(place);
    undo.push(() => fs.mkdirSync(place));
  }

  function fill(step: Step, index: number) {
    const place = locate(step.path);
    if (inPlace(step, index)) {
      // One rename replaces the file, so that not even a crash leaves its name empty.
      fs.copyFileSync(place, slot('old', index));
      fs.renameSync(slot('new', index), place);
      undo.push(() => fs.renameSync(slot('old', index), place));
    } else if (step.after?.kind === 'file') {
      const moved = movedFrom(step);
      rename(moved === undefined ? slot('new', index) : slot('old', moved), place);
    } else if (step.after) {
      fs.mkdirSync(place);
      undo.push(() => fs.rmdirSync(place));
    }
  }

  const ordered = [...steps.entries()];
  const each = (order: typeof ordered, act: typeof fill) => {
    for (const [index, step] of order) {
      current = step.path;
      act(step, index);
    }
  };
  const tidy = () => aside && fs.rmSync(aside, { recursive: true });

  try {
    // A rename cannot cross disks, so the holding place is inside the folder.
    aside = fs.mkdtempSync(join(locate(''), '.thimble-'));
    each(ordered, prepare);
    each(ordered.toReversed(), clear);
    each(ordered, fill);
  } catch (cause) {
    // If taking back fails too, this throws, and the holding place stays with the originals in it.
    for (const takeBack of undo.reverse()) takeBack();
    tidy();
    const { code = 'an unknown fault' } = cause as NodeJS.ErrnoException;
    throw new Error(
      `${current} cannot be changed: ${REASONS[code] ?? code}. Nothing was changed.`,
      { cause },
    );
  }
  tidy();
}
