import type { FileInfo } from '../core/files';
import { stemOf } from '../core/path';
import { similarity } from './nearest';

/** The paths most like one that does not exist. The same name in another folder is the nearest. */
export function nearestPaths(wanted: string, entries: readonly FileInfo[], count = 3): string[] {
  const stem = stemOf(wanted);
  return entries
    .map(({ path }) => ({ path, score: similarity(stem, stemOf(path)) }))
    .filter(({ score }) => score >= 0.55)
    .sort((a, b) => b.score - a.score)
    .slice(0, 200)
    .map(({ path, score }) => ({ path, score: score + similarity(wanted, path) / 4 }))
    .sort((a, b) => b.score - a.score)
    .slice(0, count)
    .map(({ path }) => path);
}

export function missingPath(path: string, entries: readonly FileInfo[]): Error {
  const near = nearestPaths(path, entries);
  const fix = near.length ? `Nearest: ${near.join(', ')}` : 'Use list_dir to see what there is.';
  return new Error(`${path} does not exist. ${fix}`);
}

export const notAFile = (path: string): Error =>
  new Error(`${path || '.'} is a folder. Use list_dir to see the files in it.`);
