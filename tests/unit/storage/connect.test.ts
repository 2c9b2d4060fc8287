import 'fake-indexeddb/auto';
import { expect, test } from 'vitest';
import { openAs } from '../../../src/storage/connect';

const first = (database) => database.createObjectStore('notes');
const shout = async (_database, transaction) => {
  for await (const cursor of transaction.objectStore('notes')) {
    await cursor.update(cursor.value.toUpperCase());
  }
};
const sign = async (_database, transaction) => {
  const notes = transaction.objectStore('notes');
  await notes.put(`${await notes.get('a')}, me`, 'a');
};
const open = (name, ...migrations) => openAs({ name, migrations }, name);

async function saved(...migrations) {
  const name = crypto.randomUUID();
  const database = await open(name, ...migrations);
  await database.put('notes', 'hello', 'a');
  database.close();
  return name;
}

test('older data goes through each later step once, in order', async () => {
  const name = await saved(first);
  (await open(name, first, shout, sign)).close();
  const database = await open(name, first, shout, sign);
  expect([database.version, await database.get('notes', 'a')]).toEqual([3, 'HELLO, me']);
});

test('a step that fails undoes the steps before it', async () => {
  const name = await saved(first);
  const broken = () => Promise.reject(new Error('no such field'));
  await expect(open(name, first, shout, broken)).rejects.toThrow(/changed nothing. no such field/);
  const database = await open(name, first);
  expect([database.version, await database.get('notes', 'a')]).toEqual([1, 'hello']);
});

test('data from a newer version is refused and left as it is', async () => {
  const name = await saved(first, shout);
  await expect(open(name, first)).rejects.toThrow(/newer version of Thimble/);
  expect(await (await open(name, first, shout)).get('notes', 'a')).toBe('hello');
});
