import { moment } from '../../formats/figures';
import type { Experiment, Setup, Trial } from '../../lab/experiment';

/** One setup of one experiment: either side of a comparison. */
export interface Side {
  experiment: Experiment;
  setup: Setup;
}

export const trialsOf = ({ experiment, setup }: Side): Trial[] =>
  experiment.trials.filter((trial) => trial.setup === setup.label);

export const startedAt = ({ started }: Experiment): string => moment(started);

export function titleOf({ setups, suite, check }: Experiment): string {
  const [first, second] = setups;
  if (check) return `Check of ${first?.model}`;
  if (second?.without) return `Ablation of ${first?.label} on ${suite}`;
  if (setups.length > 2) return `${setups.length} setups on ${suite}`;
  return `${setups.map(({ label }) => label).join(' against ')} on ${suite}`;
}
