import fc from 'fast-check';
import { expect, test } from 'vitest';
import { holm, pairedInterval, signFlipTest, wilson } from '../../../src/lab/statistics';
import { compare } from '../../../src/lab/summary';

const flips = (gained, lost, ties = 0) => [
  ...Array(gained).fill(1),
  ...Array(lost).fill(-1),
  ...Array(ties).fill(0),
];

test.each([
  [81, 263, 0.2553, 0.3662],
  [15, 148, 0.0624, 0.1605],
  [0, 20, 0, 0.1611],
  [29, 29, 0.883, 1],
])("Wilson's interval for %i of %i is %f to %f", (solved, total, low, high) => {
  expect(wilson(solved / total, total)).toEqual([expect.closeTo(low, 3), expect.closeTo(high, 3)]);
});

test.each([
  [0, 0, 1],
  [3, 3, 1],
  [5, 0, 2 / 32],
  [6, 0, 2 / 64],
  [1, 9, 22 / 1024],
])("%i gained and %i lost has McNemar's exact p of %f", (gained, lost, p) => {
  expect(signFlipTest(flips(gained, lost, 40))).toBeCloseTo(p, 10);
});

test('with repeats, p is the share of all sign patterns that are as extreme', () => {
  const sixths = fc.array(fc.integer({ min: -6, max: 6 }), { maxLength: 9 });
  fc.assert(
    fc.property(sixths, (steps) => {
      const totals = steps.reduce((sums, step) => sums.flatMap((s) => [s + step, s - step]), [0]);
      const extreme = totals.filter((total) => Math.abs(total) >= Math.abs(totals[0]));
      expect(signFlipTest(steps.map((step) => step / 6))).toBeCloseTo(
        extreme.length / totals.length,
        10,
      );
    }),
    { seed: 1 },
  );
});

test('a few tasks that all agree do not make a difference look certain', () => {
  const [low, high] = pairedInterval(flips(0, 0, 5));
  expect(low).toBeLessThan(-0.25);
  expect(high).toBeCloseTo(-low);
  expect(pairedInterval(flips(2, 0))[0]).toBeLessThan(0);
});

test("Holm's correction keeps the order and never lowers a p", () => {
  expect(holm([0.04, 0.01, 0.03, 0.5]).map((p) => +p.toFixed(4))).toEqual([0.09, 0.04, 0.09, 0.5]);
});

test('repeating the same runs makes a difference no more certain', () => {
  const runs = (passed, repeats) =>
    ['a', 'b', 'c'].flatMap((task) => Array(repeats).fill({ task, passed }));
  const once = compare(runs(false, 1), runs(true, 1));
  expect(once).toMatchObject({ difference: 1, p: 0.25, beyondNoise: false });
  expect(compare(runs(false, 10), runs(true, 10))).toEqual(once);
});

test('only tasks that both sides ran are compared', () => {
  const first = [
    { task: 'a', passed: true },
    { task: 'b', passed: true },
  ];
  const second = [
    { task: 'b', passed: false },
    { task: 'c', passed: true },
  ];
  expect(compare(first, second)).toMatchObject({ tasks: 1, gained: [], lost: [{ task: 'b' }] });
});
