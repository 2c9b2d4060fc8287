import type { TextDiff } from '../../core/library';
import { diffText } from '../../formats/diff';
import { causeLabel, diagnoses } from '../../lab/diagnose';
import { secondsLeft } from '../../lab/estimate';
import { plannedTrials, type Setup } from '../../lab/experiment';
import { setupText } from '../../lab/setup-text';
import { compare, summarise } from '../../lab/summary';

/** What the lab's page may work out from an experiment. */
export const analysis = {
  summarise,
  compare,
  diagnoses,
  causeLabel,
  plannedTrials,
  secondsLeft,
  diff: (first: Setup, second: Setup): TextDiff => diffText(setupText(first), setupText(second)),
};
