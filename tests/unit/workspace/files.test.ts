import 'fake-indexeddb/auto';
import fc from 'fast-check';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { openAs } from '../../../src/storage/connect';
import { folderFiles } from '../../../src/workspace/disk/folder-files';
import { memoryFiles } from '../../../src/workspace/memory-files';
import { filesSchema } from '../../../src/workspace/schema';
import { historyOf } from '../../../src/workspace/store/history';
import { Store } from '../../../src/workspace/store/store';
import { storedFiles } from '../../../src/workspace/store/stored-files';
import { bytes, snapshot } from '../../support/workspace';

const scratch = mkdtempSync(join(tmpdir(), 'thimble-'));
afterAll(() => rmSync(scratch, { recursive: true }));

const path = fc
  .array(fc.constantFrom('a', 'b', 'é', 'e\u0301'), { minLength: 1, maxLength: 2 })
  .map((names) => names.join('/'));
const writing = fc.record({
  kind: fc.constantFrom('create', 'overwrite', 'overwrite'),
  path,
  text: fc.string({ maxLength: 4 }),
});
const operation = fc.oneof(
  writing,
  fc.record({ kind: fc.constantFrom('move', 'move', 'copy'), path, to: path }),
  fc.record({ kind: fc.constantFrom('delete', 'mkdir'), path }),
);
const batches = fc.array(fc.array(operation, { minLength: 1, maxLength: 3 }), {
  minLength: 8,
  maxLength: 16,
});
const real = (batch) => batch.map(({ text, ...rest }) => ({ ...rest, data: bytes(text ?? '') }));

/** The model: text by path, with null for a folder. It gives undefined if the batch is refused. */
function modelled(state, batch) {
  const next = { ...state };
  const under = (top) => Object.keys(next).filter((key) => `${key}/`.startsWith(`${top}/`));
  function place(target, value) {
    const names = target.split('/');
    for (let depth = 1; depth < names.length; depth++) {
      if (typeof (next[names.slice(0, depth).join('/')] ??= null) === 'string') return false;
    }
    next[target] = value;
    return true;
  }
  for (const { kind, text, ...paths } of batch) {
    const [from, to] = [paths.path.normalize(), paths.to?.normalize()];
    if (kind === 'create' && (from in next || !place(from, text))) return;
    if (kind === 'overwrite' && (next[from] === null || !place(from, text))) return;
    if (kind === 'mkdir' && (typeof next[from] === 'string' || !place(from, null))) return;
    if (!['delete', 'move', 'copy'].includes(kind)) continue;
    if (!(from in next)) return;
    if (kind === 'move' && from === to) continue;
    if (to && (to in next || to.startsWith(`${from}/`))) return;
    for (const key of under(from)) {
      if (to && !place(to + key.slice(from.length), next[key])) return;
      if (kind !== 'copy') Reflect.deleteProperty(next, key);
    }
  }
  return next;
}

const openStore = async (name = crypto.randomUUID()) => new Store(await openAs(filesSchema, name));

const backends = {
  memory: async () => [memoryFiles({})],
  'a folder on disk': async () => [folderFiles(mkdtempSync(join(scratch, 'run-')))],
  async 'IndexedDB from two tabs'() {
    const name = crypto.randomUUID();
    return [storedFiles(await openStore(name)), storedFiles(await openStore(name))];
  },
};

test.each(Object.keys(backends))('files in %s follow the model, all or none', async (name) => {
  const seen = { applied: 0, refused: 0 };
  await fc.assert(
    fc.asyncProperty(batches, async (all) => {
      const tabs = await backends[name]();
      let state = {};
      for (const [index, batch] of all.entries()) {
        const wanted = modelled(state, batch);
        const applying = tabs[index % tabs.length].apply(real(batch), 'turn');
        await (wanted ? applying : expect(applying).rejects.toThrow());
        seen[wanted ? 'applied' : 'refused']++;
        state = wanted ?? state;
        expect(await snapshot(tabs[0])).toEqual(state);
      }
    }),
    { seed: 7, numRuns: name === 'memory' ? 150 : 25 },
  );
  expect(Math.min(seen.applied, seen.refused)).toBeGreaterThan(50);
});

/** Applies the batches in turns of three, and gives the files before each turn that changed any. */
async function play(all) {
  const store = await openStore();
  const [files, history] = [storedFiles(store), historyOf(store)];
  const turns = [];
  for (let start = 0; start < all.length; start += 3) {
    const [turn, before] = [`turn ${start}`, await snapshot(files)];
    for (const batch of all.slice(start, start + 3))
      await files.apply(real(batch), turn).catch(() => undefined);
    if (await history.turn(turn)) turns.push({ turn, before, after: await snapshot(files) });
  }
  return { files, history, turns };
}

test('undoing and redoing in order passes through every earlier state, without a question', () =>
  fc.assert(
    fc.asyncProperty(batches, async (all) => {
      const { files, history, turns } = await play(all);
      for (const { turn, before } of turns.toReversed()) {
        expect(await history.revert(turn, true, false)).toEqual([]);
        expect(await snapshot(files)).toEqual(before);
      }
      for (const { turn, after } of turns) {
        expect(await history.revert(turn, false, false)).toEqual([]);
        expect(await snapshot(files)).toEqual(after);
      }
    }),
    { seed: 11, numRuns: 30 },
  ));

test('undoing out of order asks first, and leaves all later work in the files or the bin', () =>
  fc.assert(
    fc.asyncProperty(batches, async (all) => {
      const { files, history, turns } = await play(all);
      fc.pre(turns.length > 1);
      const [{ turn }] = turns;
      const own = new Set((await history.revisions(turn)).map(({ path }) => path));
      const present = await files.list();
      const conflicts = await history.revert(turn, true, false);
      if (conflicts.length) expect(await files.list()).toEqual(present);
      await history.revert(turn, true, true);
      const kept = [...(await files.list()), ...(await history.bin())];
      for (const { path, kind, version } of present) {
        if (kind === 'folder' || (own.has(path) && !conflicts.includes(path))) continue;
        expect(kept).toContainEqual(expect.objectContaining({ path, version }));
      }
    }),
    { seed: 13, numRuns: 40 },
  ));
