import { test } from 'vitest';
import { report } from '../support/bench';
import { crashTrial } from '../support/crash-trial';
import { quotaTrial } from '../support/quota-trial';
import { tabsTrial } from '../support/tabs-trial';

// Each trial throws at the first change that is lost or half made.

const [outcomes, reach] = [[], {}];

test.each([1, 2, 3, 4, 5, 6, 7, 8])('25 reloads, crashes and kills, seed %d', async (seed) => {
  const some = await crashTrial({ seed, rounds: 25, mostImported: 150, reach });
  outcomes.push(...some);
});

test('where the reloads, crashes and kills fell', () => {
  const count = (wanted) => outcomes.filter(wanted).length;
  for (const field of ['kind', 'fault']) {
    for (const name of new Set(outcomes.map((round) => round[field]))) {
      for (const outcome of ['acknowledged', 'whole', 'absent']) {
        report(
          `${name}, ${outcome}`,
          count((round) => round[field] === name && round.outcome === outcome),
        );
      }
    }
  }
  report(
    'calls shown as unknown',
    count(({ unknown }) => unknown),
    { atLeast: 1 },
  );
  report('faults survived', outcomes.length, { atLeast: 200 });
});

test('two tabs make 1,000 changes', async () => {
  const { shared, handovers, refused } = await tabsTrial({ seed: 7, changes: 1000 });
  report('lines added to the shared file', shared);
  report('times that the other tab wrote next', handovers, { atLeast: 100 });
  report('changes refused, with a message', refused);
});

test.each([5e6, 20e6, 60e6])('a full quota of %d bytes', async (quota) => {
  const { files, refused } = await quotaTrial({ seed: 7, quota });
  report('files kept', files);
  report('imports refused, with a message', refused, { atLeast: 1 });
});
