import type { Agent, AgentDefinition } from '../core/agent';
import type { ExitReason } from '../core/entry';
import type { Ablation } from './ablation';
import type { Cause } from './diagnose';
import type { Metrics } from './metrics';

/** One of the things compared: an agent on a model in a window, perhaps with one part switched off. */
export interface Setup {
  label: string;
  /** As it stood when the experiment began, so that later edits change neither a resume nor a diff. */
  definition: AgentDefinition;
  model: string;
  window: number;
  without?: Ablation;
}

/** One run of one task. */
export interface Trial extends Metrics {
  task: string;
  passed: boolean;
  /** The setup's label. */
  setup: string;
  agent: string;
  model: string;
  window: number;
  /** From 1. */
  repeat: number;
  kind?: string;
  level?: number;
  failures: string[];
  cause?: Cause;
  /** The tool to look at first. */
  tool?: string;
  ended: ExitReason;
  answer: string;
  strayChanges: string[];
  expectedCalls?: boolean;
  seconds: number;
}

export interface Experiment {
  id: string;
  started: number;
  suite: string;
  tasks: string[];
  repeats: number;
  setups: Setup[];
  trials: Trial[];
  /** "Check this model": when it is finished, its score goes to the model picker. */
  check?: boolean;
  /** Its definitions came from a file and were never reviewed, so it is read but not resumed. */
  imported?: boolean;
}

export interface Slot {
  setup: Setup;
  task: string;
  repeat: number;
}

export const trialKey = ({
  setup,
  task,
  repeat,
}: Pick<Trial, 'setup' | 'task' | 'repeat'>): string => JSON.stringify([setup, task, repeat]);

export const plannedTrials = ({ setups, tasks, repeats }: Experiment): number =>
  setups.length * tasks.length * repeats;

/** What is left to run. One setup goes after another, which keeps its model loaded and its prompt cached. */
export function remaining({ setups, tasks, repeats, trials }: Experiment): Slot[] {
  const done = new Set(trials.map(trialKey));
  return setups.flatMap((setup) =>
    Array.from({ length: repeats }, (_, i) => i + 1)
      .flatMap((repeat) => tasks.map((task) => ({ setup, task, repeat })))
      .filter((slot) => !done.has(trialKey({ ...slot, setup: setup.label }))),
  );
}

/** The definition with its prompt written in, so that a diff shows a change to a prompt file too. */
export function pinned({ definition, systemPrompt }: Agent): AgentDefinition {
  const { system_prompt_file: file, ...rest } = definition;
  return file ? { ...rest, system_prompt: systemPrompt } : rest;
}

/** Every agent on every model in every window, each labelled by what sets it apart. */
export function combine(
  definitions: AgentDefinition[],
  models: { id: string; label: string }[],
  windows: number[],
): Setup[] {
  const used = new Map<string, number>();
  return models.flatMap((model) =>
    windows.flatMap((window) =>
      definitions.map((definition) => {
        const name = [
          definition.name,
          models.length > 1 && model.label,
          windows.length > 1 && (window % 1024 === 0 ? `${window / 1024}k` : window),
        ]
          .filter(Boolean)
          .join(' · ');
        const count = (used.get(name) ?? 0) + 1;
        used.set(name, count);
        const label = count > 1 ? `${name} (${count})` : name;
        return { label, definition, model: model.id, window };
      }),
    ),
  );
}

export const newExperiment = (
  plan: Pick<Experiment, 'suite' | 'tasks' | 'repeats' | 'setups'>,
): Experiment => ({ id: crypto.randomUUID(), started: Date.now(), ...plan, trials: [] });
