import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Draft } from '../../../src/sandbox/draft';
import { bytes, memoryWorkspace } from '../../support/workspace';

const path = fc.constantFrom('a', 'b', 'c', 'd', 'd/a', 'd/e', 'd/e/f', 'a/b', 'g/h');
const step = fc.tuple(
  fc.constantFrom('write', 'append', 'mkdir', 'remove', 'move', 'copy'),
  path,
  path,
);

const snapshot = async (files) =>
  Promise.all(
    (await files.list()).map(async ({ path, kind }) => [
      path,
      kind === 'file' ? String(await files.read(path)) : kind,
    ]),
  );

test('after any steps, applying the operations gives what the draft showed', async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(step, { maxLength: 10 }), async (steps) => {
      const { files } = memoryWorkspace({ a: '1', b: '2', 'd/a': '3', 'd/e/f': '4' });
      const draft = new Draft(files, await files.list());
      for (const [kind, from, to] of steps) {
        try {
          if (kind === 'write' || kind === 'append')
            await draft.write(from, bytes(to), kind === 'append' ? kind : undefined);
          else await draft[kind](from, to);
        } catch (error) {
          expect(error.code).toMatch(/^E[A-Z]+$/);
        }
      }
      const shown = await snapshot(draft);
      await files.apply(await draft.operations(), 'turn');
      expect(await snapshot(files)).toEqual(shown);
    }),
    { seed: 9, numRuns: 1000 },
  );
});
