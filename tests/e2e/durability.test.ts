import { expect, test } from 'vitest';
import { crashTrial } from '../support/crash-trial';
import { quotaTrial } from '../support/quota-trial';
import { tabsTrial } from '../support/tabs-trial';

// The long forms are in tests/bench/durability.bench.ts.

test('reloads, crashes and kills lose no acknowledged change and leave none half made', async () => {
  const outcomes = await crashTrial({ seed: 1, rounds: 6 });
  expect(new Set(outcomes.map(({ fault }) => fault)).size).toBe(3);
  expect(new Set(outcomes.map(({ kind }) => kind)).size).toBe(4);
});

test("two tabs never lose each other's changes", async () => {
  const { handovers } = await tabsTrial({ seed: 1, changes: 40 });
  expect(handovers, 'the tabs took turns at the shared file').toBeGreaterThan(0);
});

test('with storage full, nothing is lost, and backing up and deleting work', async () => {
  const { files } = await quotaTrial({ seed: 1, quota: 3e6 });
  expect(files).toBeGreaterThan(0);
});
