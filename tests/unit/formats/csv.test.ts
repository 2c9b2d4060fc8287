import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseCsv, writeCsv } from '../../../src/formats/csv';

test('what is written is read back the same', () => {
  const cell = fc.string({ unit: fc.constantFrom(...'ab1 ,;|"\n\t=+-@é') });
  const rows = fc.array(fc.tuple(cell, cell, cell), { minLength: 1, maxLength: 6 });
  fc.assert(
    fc.property(rows, (body) => {
      const grid = [['one', 'two', 'three'], ...body];
      expect(parseCsv(writeCsv(grid)).rows).toEqual(grid);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test.each(['=1+1', ' =A1', '+A1', '-1+1', '@cmd', '\t=1', '-cmd|x', '＝1', '+1-555-0100'])(
  '%j cannot be a formula',
  (text) => {
    expect(writeCsv([[text]])).toMatch(/^"?'/);
  },
);

test('negative numbers and dashes stay as they are', () => {
  expect(writeCsv([[-5, '-1.200,50 €', '+0.27', '-', null]], ';')).toBe(
    '-5;-1.200,50 €;+0.27;-;\n',
  );
});
