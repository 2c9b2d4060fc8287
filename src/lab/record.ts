import { z } from 'zod';
import { agentSchema } from '../core/agent';
import type { Entry } from '../core/entry';
import { ABLATION_KINDS } from './ablation';
import { CAUSES } from './diagnose';
import type { Experiment, Trial } from './experiment';
import { parseJson, validate } from './tasks/read-suite';

type RecordedTrial = Trial & { entries?: readonly Entry[] };

/** An experiment as a file, with its transcripts. The page and `thimble eval` both read and write it. */
export interface ExperimentRecord extends Experiment {
  trials: RecordedTrial[];
}

const count = z.number().min(0);
const counts = <Key extends string>(...keys: Key[]) =>
  Object.fromEntries(keys.map((key) => [key, count])) as Record<Key, typeof count>;

const trialSchema = z.object({
  task: z.string(),
  passed: z.boolean(),
  setup: z.string(),
  agent: z.string(),
  model: z.string(),
  ...counts('window', 'repeat'),
  kind: z.string().optional(),
  level: z.number().optional(),
  failures: z.array(z.string()),
  cause: z.enum(CAUSES).optional(),
  tool: z.string().optional(),
  ended: z.custom<Trial['ended']>((reason) => typeof reason === 'string'),
  answer: z.string(),
  strayChanges: z.array(z.string()),
  expectedCalls: z.boolean().optional(),
  ...counts('calls', 'redundant', 'invalid', 'errors', 'sound', 'fixed', 'prefilled'),
  ...counts('generated', 'generateMs', 'compactions', 'seconds'),
  entries: z
    .array(z.looseObject({ type: z.string(), at: count }).transform((entry) => entry as Entry))
    .optional(),
});

const unique = (names: string[]) => new Set(names).size === names.length;

const recordSchema = z.object({
  id: z.string().min(1),
  started: count,
  suite: z.string(),
  tasks: z.array(z.string()).refine(unique, 'Two tasks have one name'),
  repeats: z.int().min(1).max(100),
  setups: z
    .array(
      z.object({
        label: z.string(),
        definition: agentSchema,
        model: z.string(),
        window: count,
        without: z.object({ kind: z.enum(ABLATION_KINDS), name: z.string() }).optional(),
      }),
    )
    .min(1)
    .refine((setups) => unique(setups.map(({ label }) => label)), 'Two setups have one label'),
  trials: z.array(trialSchema),
});

export const readRecord = (text: string, name: string): ExperimentRecord =>
  validate(recordSchema, parseJson(text, name), `${name} is not a saved experiment`);

const COLUMNS = [
  ...['task', 'passed', 'setup', 'agent', 'model', 'window', 'repeat', 'kind', 'level', 'cause'],
  ...['tool', 'ended', 'calls', 'redundant', 'invalid', 'errors', 'fixed', 'prefilled'],
  ...['generated', 'compactions', 'seconds', 'failures', 'answer'],
] as (keyof Trial)[];

/** A header, then one row for each run. */
export function trialRows(trials: readonly Trial[]): (string | number)[][] {
  const cell = (value: Trial[keyof Trial] = '') =>
    Array.isArray(value) ? value.join('\n') : typeof value === 'boolean' ? String(value) : value;
  return [COLUMNS, ...trials.map((trial) => COLUMNS.map((column) => cell(trial[column])))];
}
