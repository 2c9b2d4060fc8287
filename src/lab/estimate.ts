import { sum } from '../core/sum';
import { remaining, type Experiment } from './experiment';
import { mean } from './statistics';

/** Seconds until the end, from the runs so far. Tasks differ far more than setups, so each task's own time is used. */
export function secondsLeft(experiment: Experiment): number | undefined {
  const { trials } = experiment;
  if (trials.length === 0) return undefined;
  const times = new Map<string, number[]>();
  for (const { task, seconds } of trials) times.set(task, [...(times.get(task) ?? []), seconds]);
  const usual = mean(trials.map(({ seconds }) => seconds));
  return sum(remaining(experiment).map(({ task }) => mean(times.get(task) ?? [usual])));
}
