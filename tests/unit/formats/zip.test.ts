import { expect, test } from 'vitest';
import { unzipFiles, zipFiles } from '../../../src/formats/zip';
import { bytes } from '../../support/workspace';

const sample = { 'été/a.txt': bytes('a'.repeat(9000)), empty: bytes(''), b: bytes('plain') };

test('files come back as they went in, also past the 16-bit count of entries', () => {
  expect(unzipFiles(zipFiles(sample))).toEqual(sample);
  const many = Object.fromEntries(
    Array.from({ length: 66_000 }, (_, n) => [`f${n}`, sample.empty]),
  );
  expect(Object.keys(unzipFiles(zipFiles(many)))).toHaveLength(66_000);
});

test('a zip past a limit, or with a path that climbs out, is refused', () => {
  expect(() => unzipFiles(zipFiles(sample), { maxBytes: 5000 })).toThrow(
    'the limit at one time is 5.0 KB',
  );
  expect(() => unzipFiles(zipFiles(sample), { maxFiles: 2 })).toThrow('That is 3 files');
  expect(() => unzipFiles(zipFiles({ '../a': sample.b }))).toThrow('outside the workspace');
});

test('a changed byte, a cut and a password are each named, never read as content', () => {
  const zip = Buffer.from(zipFiles(sample));
  expect(() => unzipFiles(zip.with(zip.indexOf('plain'), 0))).toThrow('damaged');
  expect(() => unzipFiles(zip.subarray(0, -30))).toThrow('damaged');
  expect(() => unzipFiles(zip.with(zip.indexOf('PK\x01\x02') + 8, 1))).toThrow('password');
});
