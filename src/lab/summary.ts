import { sum } from '../core/sum';
import type { Experiment, Setup, Trial } from './experiment';
import { holm, mean, pairedInterval, signFlipTest, wilson, type Interval } from './statistics';

const AVERAGED = ['calls', 'fixed', 'prefilled', 'generated', 'seconds'] as const;
const TOTALLED = ['redundant', 'invalid', 'errors', 'compactions'] as const;

export interface Summary extends Record<(typeof AVERAGED | typeof TOTALLED)[number], number> {
  setup: Setup;
  trials: Trial[];
  /** Tasks that have run at least once. */
  tasks: number;
  /** A task counts for the share of its repeats that passed. */
  solved: number;
  share: number;
  interval: Interval;
  /** The share of runs with the expected calls or, where tasks name none, of calls that were sound. */
  accuracy?: number;
  /** Runs that changed a file which the task does not allow. */
  stray: number;
  tokensPerSecond: number;
  /** Against the first setup. */
  comparison?: Comparison;
}

export interface Flip {
  task: string;
  /** The share of repeats that passed, in the first setup and the second. */
  before: number;
  after: number;
}

export interface Comparison {
  /** Tasks that both have run. */
  tasks: number;
  difference: number;
  interval: Interval;
  p: number;
  beyondNoise: boolean;
  gained: Flip[];
  lost: Flip[];
}

/** Repeats of one task are not independent, so the task is the unit of every statistic. */
function sharesByTask(trials: readonly Trial[]): Map<string, number> {
  const passes = new Map<string, number[]>();
  for (const { task, passed } of trials) passes.set(task, [...(passes.get(task) ?? []), +passed]);
  return new Map([...passes].map(([task, runs]) => [task, mean(runs)]));
}

const NOISE_LEVEL = 0.05;

export function compare(first: readonly Trial[], second: readonly Trial[]): Comparison {
  const others = sharesByTask(second);
  const pairs = [...sharesByTask(first)].flatMap(([task, before]) => {
    const after = others.get(task);
    return after === undefined ? [] : [{ task, before, after }];
  });
  const differences = pairs.map(({ before, after }) => after - before);
  const p = signFlipTest(differences);
  return {
    tasks: pairs.length,
    difference: mean(differences),
    interval: pairedInterval(differences),
    p,
    beyondNoise: p < NOISE_LEVEL,
    gained: pairs.filter(({ before, after }) => after > before),
    lost: pairs.filter(({ before, after }) => after < before),
  };
}

function summaryOf(setup: Setup, trials: Trial[]): Summary {
  const column = <Key extends keyof Trial>(key: Key) => trials.map((trial) => trial[key]);
  const shares = [...sharesByTask(trials).values()];
  const expected = column('expectedCalls').flatMap((right) => (right === undefined ? [] : +right));
  const calls = sum(column('calls'));
  const soundShare = calls > 0 ? sum(column('sound')) / calls : undefined;
  return {
    setup,
    trials,
    tasks: shares.length,
    solved: sum(shares),
    share: mean(shares),
    interval: wilson(mean(shares), shares.length),
    accuracy: expected.length > 0 ? mean(expected) : soundShare,
    stray: trials.filter(({ strayChanges }) => strayChanges.length > 0).length,
    tokensPerSecond: (1000 * sum(column('generated'))) / (sum(column('generateMs')) || Infinity),
    ...(Object.fromEntries([
      ...AVERAGED.map((key) => [key, mean(column(key))]),
      ...TOTALLED.map((key) => [key, sum(column(key))]),
    ]) as Pick<Summary, (typeof AVERAGED | typeof TOTALLED)[number]>),
  };
}

/** One for each setup. Those after the first are compared with it, allowing for how many there are. */
export function summarise({ setups, trials }: Experiment): Summary[] {
  const [base, ...others] = setups.map((setup) =>
    summaryOf(
      setup,
      trials.filter((trial) => trial.setup === setup.label),
    ),
  );
  if (!base) return [];
  const comparisons = others.map((other) => compare(base.trials, other.trials));
  const corrected = holm(comparisons.map(({ p }) => p));
  return [
    base,
    ...others.map((other, i) => {
      const [comparison, p = 1] = [comparisons[i], corrected[i]];
      if (!comparison?.tasks) return other;
      return { ...other, comparison: { ...comparison, p, beyondNoise: p < NOISE_LEVEL } };
    }),
  ];
}
