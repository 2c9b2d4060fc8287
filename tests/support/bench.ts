import { expect } from 'vitest';

/** Prints a figure beside its target. A miss fails the run, after the other figures are printed. */
export function report(name, value, { unit = '', atMost, atLeast } = {}) {
  const target =
    atMost !== undefined ? `at most ${atMost}` : atLeast !== undefined ? `at least ${atLeast}` : '';
  const met = value <= (atMost ?? Infinity) && value >= (atLeast ?? -Infinity);
  const figure = `${Number(value.toPrecision(3))} ${unit}`.trim();
  console.log(`${met ? '    ' : 'MISS'} ${name}: ${figure}${target && ` (${target})`}`);
  expect.soft(met, `${name}: ${figure}, wanted ${target}`).toBe(true);
}

/** Milliseconds that `work` takes. */
export async function time(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}
