import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { folderFiles } from '../../../src/workspace/disk/folder-files';
import { bytes, snapshot } from '../../support/workspace';

let top, root, files;
beforeEach(() => {
  top = fs.mkdtempSync(join(tmpdir(), 'thimble-'));
  root = join(top, 'root');
  fs.mkdirSync(join(root, 'kept'), { recursive: true });
  fs.writeFileSync(join(top, 'outside.txt'), 'outside');
  fs.writeFileSync(join(root, 'a.txt'), 'a', { mode: 0o750 });
  fs.symlinkSync(top, join(root, 'up'));
  fs.symlinkSync(join(top, 'outside.txt'), join(root, 'kept', 'link.txt'));
  files = folderFiles(root);
});
afterEach(() => fs.rmSync(top, { recursive: true }));

const write = (path) => ({ kind: 'overwrite', path, data: bytes('new') });

test('links are neither listed nor read', async () => {
  expect(await snapshot(files)).toEqual({ 'a.txt': 'a', kept: null });
  await expect(files.read('up/outside.txt')).rejects.toThrow('does not exist');
  await expect(files.read('kept/link.txt')).rejects.toThrow('does not exist');
  await expect(files.read('../outside.txt')).rejects.toThrow('outside the workspace');
});

test.each([
  [write('up/outside.txt')],
  [write('kept/link.txt')],
  [{ kind: 'delete', path: 'kept' }],
])('a change that meets a link is taken back whole: %o', async (operation) => {
  await expect(files.apply([write('a.txt'), write('b/c.txt'), operation], '')).rejects.toThrow(
    'Nothing was changed',
  );
  expect(await snapshot(files)).toEqual({ 'a.txt': 'a', kept: null });
  expect(fs.readFileSync(join(top, 'outside.txt'), 'utf8')).toBe('outside');
});

test('an edit keeps the mode and leaves nothing else in the folder', async () => {
  await files.apply([write('a.txt')], '');
  expect(fs.statSync(join(root, 'a.txt')).mode & 0o777).toBe(0o750);
  expect(fs.readdirSync(root)).toEqual(['a.txt', 'kept', 'up']);
});

test('a name that the disk spells with combining accents is one file, not two', async () => {
  fs.writeFileSync(join(root, 'cafe\u0301.txt'), 'old');
  await files.apply([write('café.txt')], '');
  expect(fs.readFileSync(join(root, 'cafe\u0301.txt'), 'utf8')).toBe('new');
  expect(fs.readdirSync(root)).toHaveLength(4);
});

test('an edit of a file that another program has changed is refused', async () => {
  const { version } = await files.stat('a.txt');
  fs.writeFileSync(join(root, 'a.txt'), 'theirs');
  await expect(files.apply([{ ...write('a.txt'), kind: 'update', version }], '')).rejects.toThrow(
    'has changed',
  );
});
