import { sum } from '../core/sum';

/** For 95% intervals. */
const Z = 1.959964;

export type Interval = [low: number, high: number];

export const mean = (values: readonly number[]): number => sum(values) / (values.length || 1);

/** Wilson's score interval for a share of `n`. */
export function wilson(share: number, n: number): Interval {
  if (n === 0) return [0, 1];
  const spread = Z * Math.sqrt((share * (1 - share)) / n + Z ** 2 / (4 * n ** 2));
  const bound = (side: number) => (share + Z ** 2 / (2 * n) + side * spread) / (1 + Z ** 2 / n);
  return [Math.max(0, bound(-1)), Math.min(1, bound(1))];
}

/**
 * An interval for the mean of paired differences between -1 and 1. Half a win, half a loss and one
 * tie are added, as Agresti and Min do, so that a few tasks that all agree never look certain.
 */
export function pairedInterval(differences: readonly number[]): Interval {
  const n = differences.length + 2;
  const centre = sum(differences) / n;
  const variance = (sum(differences.map((d) => d ** 2)) + 1) / n - centre ** 2;
  const spread = Z * Math.sqrt(variance / n);
  return [Math.max(-1, centre - spread), Math.min(1, centre + spread)];
}

const gcd = (a: number, b: number): number => (b === 0 ? a : gcd(b, a % b));

/**
 * The two-sided chance of a total as far from zero, if each difference were as likely to have the
 * other sign. With one run of each task this is McNemar's exact test.
 */
export function signFlipTest(differences: readonly number[]): number {
  // Sixtieths hold the shares of up to six repeats exactly, and others closely.
  const steps = differences.map((d) => Math.sign(d) * Math.round(Math.abs(d) * 60)).filter(Boolean);
  const unit = steps.map(Math.abs).reduce(gcd, 0);
  const sizes = steps.map((step) => Math.abs(step) / unit);
  const total = sum(sizes);
  // chances[k]: that the sizes which come out positive add up to k.
  const chances = new Float64Array(total + 1).fill(1, 0, 1);
  for (const size of sizes) {
    for (let k = total; k >= 0; k--)
      chances[k] = ((chances[k] ?? 0) + (k < size ? 0 : (chances[k - size] ?? 0))) / 2;
  }
  const observed = Math.abs(sum(steps)) / (unit || 1);
  return Math.min(1, sum([...chances.filter((_, k) => Math.abs(2 * k - total) >= observed)]));
}

/** Holm's correction: among many comparisons, some would look real by chance alone. */
export function holm(chances: readonly number[]): number[] {
  const sorted = chances.toSorted((a, b) => a - b);
  const adjusted = sorted.map((p, rank) => Math.min(1, p * (sorted.length - rank)));
  return chances.map((p) => Math.max(...adjusted.slice(0, sorted.indexOf(p) + 1)));
}
