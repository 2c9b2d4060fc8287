import type { FileInfo } from '../../core/files';
import type { BinItem, Library, TurnChanges } from '../../core/library';
import { Draft } from '../draft';
import { freePath } from '../free-path';
import { changesOf, plan } from '../plan';
import { compare } from './compare';
import { clearHistory, emptyBin } from './freeing';
import { binKey, commitTurn, revertTurn } from './journal';
import type { JournalRecord } from './records';
import type { Store } from './store';

const PREVIEWED = 20;

const describe = ({ turn, at, undone, steps }: JournalRecord): TurnChanges => ({
  turn,
  at,
  undone,
  changes: changesOf(steps),
});

/** The journal and the bin, as the screen uses them. */
export function historyOf(store: Store) {
  const { database } = store;
  const recordOf = (turn: string) =>
    database.get('journal', turn) as Promise<JournalRecord | undefined>;
  const stepsOf = async (turn: string) => (await recordOf(turn))?.steps ?? [];
  const content = (file: FileInfo) => store.content(file);

  return {
    turn: (turn) => recordOf(turn).then((record) => record && describe(record)),
    async history(limit) {
      const turns: TurnChanges[] = [];
      let cursor = await database.transaction('journal').store.index('at').openCursor(null, 'prev');
      for (; cursor && turns.length < limit; cursor = await cursor.continue()) {
        turns.push(describe(cursor.value as JournalRecord));
      }
      return turns.filter(({ changes }) => changes.length);
    },
    compare: async (turn, change) => compare(await stepsOf(turn), change, content),
    async revisions(turn) {
      const bytes = async (side?: FileInfo) => (side?.kind === 'file' ? content(side) : undefined);
      const revisions = (await stepsOf(turn)).map(async ({ path, before, after }) => ({
        path,
        before: await bytes(before),
        after: await bytes(after),
      }));
      return (await Promise.all(revisions)).filter(({ before, after }) => before ?? after);
    },
    async preview(operations) {
      const proposed: Uint8Array[] = [];
      const steps = plan(await store.tree(), operations, (data) => String(proposed.push(data) - 1));
      const read = async (file: FileInfo) => proposed[Number(file.version)] ?? content(file);
      const changes = changesOf(steps);
      const comparisons = changes.slice(0, PREVIEWED).map((change) => compare(steps, change, read));
      return { changes, comparisons: await Promise.all(comparisons) };
    },
    revert: (turn, undo, force) => store.write((write) => revertTurn(write, turn, undo, force)),
    clearHistory: () => clearHistory(store),

    bin: async () =>
      ((await database.getAll('bin')) as BinItem[]).sort((a, b) => b.deleted - a.deleted),
    restore: (wanted) =>
      store.write(async (write) => {
        const draft = new Draft(write.tree);
        const items = await Promise.all(
          wanted.map((item) => write.get<BinItem>('bin', binKey(item))),
        );
        const paths = items.flatMap((item) => {
          if (!item) return [];
          const { kind, size, modified, version } = item;
          const path =
            draft.get(item.path)?.version === version ? item.path : freePath(draft, item.path);
          draft.put({ path, kind, size, modified, version });
          write.delete('bin', binKey(item));
          return path;
        });
        await commitTurn(write, draft.steps(), crypto.randomUUID());
        return paths;
      }),
    emptyBin: () => emptyBin(store),
  } satisfies Partial<Library>;
}
