import type { Entry } from '../core/entry';
import type { Experiment, Trial } from './experiment';

/** Kept experiments. Transcripts are stored apart, so that listing the experiments stays cheap. */
export interface ExperimentStore {
  all(): Promise<Experiment[]>;
  get(id: string): Promise<Experiment | undefined>;
  /** Stores the experiment and the transcripts of its new runs, all or none. */
  put(experiment: Experiment, transcripts?: [Trial, readonly Entry[]][]): Promise<void>;
  transcript(id: string, trial: Trial): Promise<Entry[] | undefined>;
  delete(id: string): Promise<void>;
}
