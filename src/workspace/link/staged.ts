import { isWithin } from '../../core/path';
import { byPath, isSame, type Step, type Tree } from '../draft';
import type { LinkRecord } from '../store/records';
import type { Store } from '../store/store';

export const baseOf = ({ base }: LinkRecord) => new Map(base.map((info) => [info.path, info]));

export async function linkAt(store: Store, root: string): Promise<LinkRecord> {
  const link = (await store.database.get('links', root)) as LinkRecord | undefined;
  if (!link) throw new Error(`${root} is no longer linked.`);
  return link;
}

/** How the workspace's copy differs from what the disk held. */
export function stagedSteps(link: LinkRecord, tree: Tree): Step[] {
  const base = baseOf(link);
  const paths = new Set([
    ...base.keys(),
    ...[...tree.keys()].filter((path) => isWithin(path, link.root)),
  ]);
  paths.delete(link.root);
  return [...paths]
    .map((path) => ({ path, before: base.get(path), after: tree.get(path) }))
    .filter(({ before, after }) => !isSame(before, after))
    .sort(byPath);
}

export const stampOf = (steps: Step[]): string =>
  steps.map(({ path, after }) => `${path}\t${after?.version}`).join('\n');
