import { expect, test } from 'vitest';
import { SkillsState } from '../../../src/state/skills/skills.svelte';

const skill = (name, body) => ({ name, description: 'A way.', body, files: {} });

async function open(records, ...bundled) {
  const store = {
    all: async () => structuredClone([...records.values()]),
    put: async (key, value) => void records.set(key, value),
    delete: async (key) => void records.delete(key),
  };
  const state = new SkillsState(store, Promise.resolve(bundled));
  await state.ready;
  return state;
}

test('an update reaches the bundled skills that the user left alone, and only those', async () => {
  const records = new Map();
  const first = await open(records, ...['a', 'b', 'c'].map((name) => skill(name, 'old')));
  await first.save(skill('a', 'mine'));
  await first.remove('b');
  const second = await open(records, ...['a', 'b', 'c', 'd'].map((name) => skill(name, 'new')));
  expect(second.all).toEqual([skill('a', 'mine'), skill('c', 'new'), skill('d', 'new')]);
  await second.restore('a');
  expect(second.all[0].body).toBe('new');
});

test('the editor never replaces a skill that it did not show', async () => {
  const records = new Map();
  const [here, there] = [await open(records), await open(records)];
  await here.saveEdit(skill('a', 'one'));
  await expect(there.saveEdit(skill('a', 'other'))).rejects.toThrow('already a skill');
  await there.saveEdit(skill('a', 'two'), skill('a', 'one'));
  await expect(here.saveEdit(skill('a', 'late'), skill('a', 'one'))).rejects.toThrow('another tab');
  await here.saveEdit(skill('b', 'late'), skill('a', 'one'));
  expect(here.all).toEqual([skill('a', 'two'), skill('b', 'late')]);
  await expect(here.save(skill('Bad Name', ''))).rejects.toThrow('such as bad-name');
});
