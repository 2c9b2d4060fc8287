import type { Change } from '../../core/files';
import { counted } from '../../core/wording';

export const verbs: Record<Change['kind'], string> = {
  created: 'Created',
  edited: 'Edited',
  moved: 'Moved',
  deleted: 'Deleted',
};

export const proposals: typeof verbs = {
  created: 'Create',
  edited: 'Change',
  moved: 'Move',
  deleted: 'Delete',
};

/** "Edited 2 files, deleted 1". */
export function describeChanges(changes: readonly Change[]): string {
  const counts = Object.entries(verbs)
    .map(([kind, verb]) => ({
      verb,
      count: changes.filter((change) => change.kind === kind).length,
    }))
    .filter(({ count }) => count);
  return counts
    .map(({ verb, count }, index) =>
      index
        ? `${verb.toLowerCase()} ${count.toLocaleString('en')}`
        : `${verb} ${counted(count, 'file')}`,
    )
    .join(', ');
}
