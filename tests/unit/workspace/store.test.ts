import 'fake-indexeddb/auto';
import { expect, test, vi } from 'vitest';
import { fileLimits } from '../../../src/core/limits';
import { unzipFiles } from '../../../src/formats/zip';
import { openAs } from '../../../src/storage/connect';
import { openLibrary } from '../../../src/workspace/library';
import { listReceiver, listSender } from '../../../src/workspace/list-feed';
import { filesSchema } from '../../../src/workspace/schema';
import { Store } from '../../../src/workspace/store/store';
import { discardAbandoned } from '../../../src/workspace/transfer/stash';
import { bytes, fixture, snapshot } from '../../support/workspace';

const pick = (contents) =>
  Object.entries(contents).map(([path, content]) => ({ path, file: new File([content], path) }));
const many = (count) =>
  pick(Object.fromEntries(Array.from({ length: count }, (_, n) => [`${n}.txt`, 'x'])));
const write = (path, text) => [{ kind: 'overwrite', path, data: bytes(text) }];

async function open(contents = {}, name = crypto.randomUUID()) {
  const store = new Store(await openAs(filesSchema, name));
  const { files, library } = openLibrary(store);
  const add = (picked, onProgress = () => {}) =>
    library.importFiles(async () => picked.splice(0), onProgress);
  await add(pick(contents));
  const stored = async () =>
    (await store.database.getAll('packs'))
      .flat()
      .filter(Boolean)
      .map((part) => new TextDecoder().decode(part))
      .sort();
  return { store, files, library, add, stored };
}

test('an import replaces nothing, skips what is already there, and unpacks a zip', async () => {
  const { files, add } = await open({ 'a.txt': 'one', 'b.txt': 'same', c: 'file' });
  const again = {
    'a.txt': 'two',
    'b.txt': 'same',
    'c/d.txt': 'd',
    'x/.DS_Store': '',
    'python.zip': fixture('python.zip'),
  };
  expect(await add(pick(again))).toEqual({
    added: 4,
    same: 1,
    renamed: ['a (2).txt', 'c (2)/d.txt'],
  });
  expect(await snapshot(files)).toMatchObject({
    'a.txt': 'one',
    'a (2).txt': 'two',
    c: 'file',
    'python/index.txt': 'One trip\n',
  });
  expect(await files.stat('python/trips/été.txt')).toMatchObject({ size: 400 });
});

test('an import that is cancelled, unreadable or over a limit leaves nothing', async () => {
  const { files, library, add, stored } = await open();
  await expect(add(many(1001), (done, total) => done && total && library.cancel())).rejects.toThrow(
    'Cancelled',
  );
  const gone = { size: 1, arrayBuffer: () => Promise.reject(new Error()) };
  await expect(add([...many(1001), { path: 'gone.txt', file: gone }])).rejects.toThrow(
    'gone.txt could not be read',
  );
  const huge = { path: 'film.mov', file: { size: fileLimits.fileBytes + 1 } };
  await expect(add([...many(2), huge])).rejects.toThrow(
    'film.mov is 250 MB, and a file may be at most',
  );
  await expect(add(pick({ 'ok.txt': 'x', 'bad.zip': 'not a zip' }))).rejects.toThrow(
    'bad.zip: This is not a zip',
  );
  expect([await files.list(), await stored()]).toEqual([[], []]);
});

test('what a dead import stored is freed later, but not while it may be running', async () => {
  const { store, add, stored } = await open();
  void add([
    ...many(1000),
    { path: 'stuck', file: { size: 1, arrayBuffer: () => new Promise(() => {}) } },
  ]);
  await expect.poll(stored).toHaveLength(1000);
  await discardAbandoned(store);
  expect(await stored()).toHaveLength(1000);
  const later = vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 3_600_000);
  await discardAbandoned(store);
  later.mockRestore();
  expect(await stored()).toEqual([]);
});

test('a turn that moves and then edits a file is one change with one diff', async () => {
  const { files, library } = await open({ 'a.txt': 'one\n' });
  await files.apply([{ kind: 'move', path: 'a.txt', to: 'in/b.txt' }], 'turn');
  await files.apply(write('in/b.txt', 'two\n'), 'turn');
  const { changes } = await library.turn('turn');
  expect(changes).toEqual([{ kind: 'moved', from: 'a.txt', path: 'in/b.txt' }]);
  expect((await library.compare('turn', changes[0])).diff).toMatchObject({ added: 1, removed: 1 });
});

test('undo asks about an edit that the user made in the middle of the turn', async () => {
  const { files, library } = await open({ 'a.txt': '1' });
  await files.apply(write('a.txt', '12'), 'turn');
  await library.save('a.txt', '123', (await files.stat('a.txt')).version);
  await files.apply(write('a.txt', '1234'), 'turn');
  expect(await library.revert('turn', true, false)).toEqual(['a.txt']);
});

test('a file from the bin comes back beside one that has taken its name', async () => {
  const { files, library } = await open({ 'a.txt': 'old' });
  await library.remove('a.txt');
  await library.save('a.txt', 'new');
  expect(await library.restore(await library.bin())).toEqual(['a (2).txt']);
  expect([await snapshot(files), await library.bin()]).toEqual([
    { 'a.txt': 'new', 'a (2).txt': 'old' },
    [],
  ]);
});

test('content is freed when nothing refers to it, and no sooner', async () => {
  const { files, library, stored } = await open({ a: 'A', b: 'B', c: 'C' });
  await files.apply([{ kind: 'copy', path: 'a', to: 'twin' }], 'copying');
  await library.destroy('a');
  expect(await stored()).toEqual(['A', 'B', 'C']);
  await library.remove('b');
  await files.apply(write('c', 'C2'), 'editing');
  await files.apply(write('c', 'C3'), 'editing');
  await library.emptyBin();
  expect(await stored()).toEqual(['A', 'C', 'C2', 'C3']);
  await library.clearHistory();
  expect([await stored(), await snapshot(files)]).toEqual([['A', 'C3'], { c: 'C3', twin: 'A' }]);
});

test('of two tabs that edit one version, the second is refused', async () => {
  const name = crypto.randomUUID();
  const tabs = [await open({ a: '0' }, name), await open({}, name)];
  const { version } = await tabs[1].files.stat('a');
  const outcomes = await Promise.allSettled(
    tabs.map(({ files }, n) =>
      files.apply([{ kind: 'update', path: 'a', data: bytes(`tab ${n}`), version }], 't'),
    ),
  );
  expect(outcomes.map(({ status }) => status)).toEqual(['fulfilled', 'rejected']);
  expect(await snapshot(tabs[1].files)).toEqual({ a: 'tab 0' });
});

test('the editor keeps the encoding, the mark and each untouched line ending', async () => {
  const utf16 = (text) => new Uint8Array(Buffer.from(`\ufeff${text}`, 'utf16le'));
  const { files, library } = await open({ 'a.txt': utf16('é\ntwo\r\nthree\n') });
  await library.save('a.txt', 'é\n2\nand\nthree\n', (await files.stat('a.txt')).version);
  expect(await files.read('a.txt')).toEqual(utf16('é\n2\r\nand\r\nthree\n'));
});

test('a folder downloads as a zip that starts at that folder', async () => {
  const { library } = await open({ 'a/b/c.txt': 'c', 'a/bb.txt': 'no' });
  expect(unzipFiles(new Uint8Array(await (await library.export('a/b')).arrayBuffer()))).toEqual({
    'b/c.txt': bytes('c'),
  });
});

test("the page's list follows the worker's, and is the same array until it changes", async () => {
  const { files } = await open({ a: '1', m: '2', z: '3' });
  const list = listReceiver(listSender(files.list));
  for (const operations of [write('m', '4'), write('0/1', ''), [{ kind: 'delete', path: 'z' }]]) {
    expect(await list()).toBe(await list());
    await files.apply(operations, 'turn');
    expect(await list()).toEqual(await files.list());
  }
});
