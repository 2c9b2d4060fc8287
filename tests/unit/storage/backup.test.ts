import 'fake-indexeddb/auto';
import fc from 'fast-check';
import { unzipSync, zipSync } from 'fflate';
import { createHash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { createBackup } from '../../../src/storage/backup/create';
import { surveyMain } from '../../../src/storage/backup/main-survey';
import { openBackup } from '../../../src/storage/backup/read';
import { fillFrom } from '../../../src/storage/backup/restore';
import { openAs } from '../../../src/storage/connect';
import { mainSchema } from '../../../src/storage/database';

const MANIFEST = 'thimble-backup.json';
const schema = { name: 'things', migrations: [(database) => database.createObjectStore('all')] };
const bytes = (text) => new TextEncoder().encode(text);
const text = (data) => new TextDecoder().decode(data);
const quiet = () => undefined;
const named = async () => ({
  counts: { thing: 1 },
  pathsOf: (_store, [key]) => (key === 'menu' ? ['café/menu.txt', 'copy.txt'] : undefined),
});

async function backUp(records, { from = schema, store = 'all', survey = named } = {}) {
  const database = await openAs(from, crypto.randomUUID());
  await Promise.all(records.map(([key, value]) => database.put(store, value, key)));
  const zip = await createBackup([{ name: from.name, database, survey }], quiet);
  return new Uint8Array(await zip.arrayBuffer());
}

async function restore(zip, into = schema, store = 'all') {
  const suffix = crypto.randomUUID();
  await fillFrom(await openBackup(new Blob([zip]), [into]), suffix);
  const database = await openAs(into, into.name + suffix);
  const [keys, values] = await Promise.all([database.getAllKeys(store), database.getAll(store)]);
  return keys.map((key, index) => [key, values[index]]);
}

function edited(zip, edit) {
  const members = unzipSync(zip);
  const manifest = JSON.parse(text(members[MANIFEST]));
  edit(members, manifest);
  return zipSync({ ...members, [MANIFEST]: bytes(JSON.stringify(manifest)) });
}

const sample = [
  [1, { list: [undefined, NaN, -Infinity], $: ['binary', 'a look-alike'], half: '\ud800' }],
  [2, [Uint8Array.of(0, 128, 255), new Uint8Array(), new Uint8Array(5000).fill(7)]],
  ['menu', bytes('soup')],
  [['chat', 0], { when: new Date(5), seen: new Set([1n]), by: new Map([['a', bytes('b')]]) }],
];
const zip = await backUp(sample);

test('every kind of key and value comes back as it was', async () => {
  expect(await restore(zip)).toStrictEqual(sample);
  const [[, blob]] = await restore(await backUp([['b', new Blob(['big'], { type: 'text/csv' })]]));
  expect([blob.type, await blob.text()]).toEqual(['text/csv', 'big']);
});

test('any values come back, across several pages', async () => {
  const options = { withBigInt: true, withDate: true, withMap: true, withSet: true, maxDepth: 2 };
  const values = fc.sample(fc.anything(options), { seed: 9, numRuns: 450 });
  const records = structuredClone(values).map((value, key) => [key, value]);
  expect(await restore(await backUp(records))).toEqual(records);
});

test('files stand in the zip under their own names', () => {
  const members = unzipSync(zip);
  expect(text(members['files/café/menu.txt'])).toBe('soup');
  expect(text(members['files/copy.txt'])).toBe('soup');
});

test('secret settings are left out', async () => {
  const records = [
    ['secret:server', 'sk-123'],
    ['theme', 'dark'],
  ];
  const made = await backUp(records, { from: mainSchema, store: 'settings', survey: surveyMain });
  expect(Object.values(unzipSync(made)).map(text).join()).not.toContain('sk-123');
  expect(await restore(made, mainSchema, 'settings')).toEqual([['theme', 'dark']]);
});

test('a value that cannot be saved fails the backup instead of going missing', async () => {
  await expect(backUp([['a', /x/]])).rejects.toThrow(/cannot hold.*RegExp/);
});

test('a backup that a Mac unzipped and zipped again restores the same', async () => {
  const members = Object.entries(unzipSync(zip)).flatMap(([name, data]) => [
    [`thimble-backup 2/${name.normalize('NFD')}`, data],
    [`__MACOSX/thimble-backup 2/._${name}`, bytes('fork')],
  ]);
  expect(await restore(zipSync(Object.fromEntries(members)))).toStrictEqual(sample);
});

test('an older backup is upgraded like older data', async () => {
  const step = (_database, transaction) => transaction.objectStore('all').delete(1);
  const newer = { ...schema, migrations: [...schema.migrations, step] };
  expect(await restore(zip, newer)).toStrictEqual(sample.slice(1));
});

test.each([
  ['another zip', () => zipSync({ 'a.txt': bytes('a') }), /not a Thimble backup/],
  ['an empty file', () => new Uint8Array(), /not a Thimble backup/],
  ['a cut download', () => zip.slice(0, -60), /cut short/],
  ['a newer format', () => edited(zip, (_, all) => all.format++), /newer version/],
  ['newer data', () => edited(zip, (_, all) => all.databases[0].version++), /newer version/],
  ['a lost file', () => edited(zip, (all) => delete all['files/café/menu.txt']), /menu.txt is/],
  [
    'a changed file',
    () => edited(zip, (all) => (all['files/café/menu.txt'] = bytes('salad'))),
    /menu.txt is missing or differs/,
  ],
  [
    'changed records',
    () => edited(zip, (all, { databases }) => (all[databases[0].pages[0].name] = bytes('[]'))),
    /all-0.json is missing or differs/,
  ],
])('%s is refused with its cause', async (_name, make, message) => {
  await expect(restore(make())).rejects.toThrow(message);
});

describe('fuzzing', () => {
  const EXPLAINED = /^This (is not a Thimble backup|backup is damaged|backup was made by a newer)/;
  const check = (arbitrary, property) =>
    fc.assert(fc.asyncProperty(arbitrary, property), { seed: 9, numRuns: 150 });
  const refused = (error) => void expect(error.message).toMatch(EXPLAINED);

  test('flipped bytes give the very same data or a clear refusal', () =>
    check(
      fc.array(fc.tuple(fc.nat(zip.length - 1), fc.nat(255)), { minLength: 1, maxLength: 3 }),
      async (flips) => {
        const flipped = zip.slice();
        for (const [at, value] of flips) flipped[at] = value;
        await restore(flipped).then((records) => expect(records).toStrictEqual(sample), refused);
      },
    ));

  test('any records under a matching hash restore or are clearly refused', () => {
    const kind = fc.constantFrom(
      'bytes',
      'binary',
      'bigint',
      'date',
      'map',
      'set',
      'object',
      'other',
    );
    const value = fc.oneof(fc.jsonValue(), fc.record({ $: fc.tuple(kind, fc.jsonValue()) }));
    return check(fc.oneof(fc.array(fc.tuple(value, value)), value), async (records) => {
      const forged = edited(zip, (members, { databases }) => {
        const [page] = databases[0].pages;
        members[page.name] = bytes(JSON.stringify(records));
        page.sha256 = createHash('sha256').update(members[page.name]).digest('hex');
      });
      await restore(forged).catch(refused);
    });
  });

  test('any value in any field of the manifest restores or is clearly refused', () => {
    const field = fc.constantFrom('format', 'created', 'counts', 'databases', 'name', 'version');
    const pageField = fc.constantFrom('pages', 'store', 'sha256');
    return check(fc.tuple(fc.oneof(field, pageField), fc.jsonValue()), async ([name, value]) => {
      const forged = edited(zip, (_members, manifest) => {
        const parts = [manifest, manifest.databases[0], manifest.databases[0].pages[0]];
        for (const part of parts) if (name in part) part[name] = value;
      });
      await restore(forged).catch(refused);
    });
  });
});
