import { z } from 'zod';
import type { JsonSchema } from '../../core/json-schema';
import { compilePattern } from '../judge/pattern';

export type FileSet = Record<string, Uint8Array>;

const pattern = z.string().superRefine((source, context) => {
  try {
    compilePattern(source);
  } catch {
    context.addIssue({ code: 'custom', message: `${source} is not a regular expression` });
  }
});
const path = z.string().min(1).normalize('NFC');

const checkSchema = z.union(
  [
    z.strictObject({ answer: pattern }),
    z.strictObject({ answer_not: pattern }),
    z.strictObject({ absent: path }),
    z.strictObject({ file: path, equals: z.string() }),
    z.strictObject({ file: path, matches: pattern }),
    z.strictObject({ file: path, lacks: pattern }),
    z.strictObject({ file: path, same_as: path }),
    z.strictObject({ file: path, json: z.json() }),
  ],
  'A check is answer, answer_not, absent, or file with one of equals, matches, lacks, same_as and json',
);
export type Check = z.infer<typeof checkSchema>;

/** A `task.json`. Keys that the lab does not use, such as `solution`, are carried along. */
export const outcomeSchema = z.looseObject({
  kind: z.string().optional(),
  level: z.int().optional(),
  turns: z.array(z.string().min(1)).min(1),
  may_change: z.array(path).default([]),
  checks: z.array(checkSchema).min(1, 'A task needs at least one check, or it cannot fail'),
});
export type OutcomeSpec = z.infer<typeof outcomeSchema>;

const names = z.array(z.string());
const args = z.record(z.string(), z.unknown());

/** One of Replio's fixtures, judged by the calls that were made. */
export const fixtureSchema = z
  .object({
    id: z.string().optional(),
    task: z.string().min(1),
    files: z.record(z.string(), z.string()).nullish(),
    expected: names.nullish(),
    tools_deny: names.nullish(),
    verifier: z
      .strictObject({
        exact: names,
        must_include: names,
        avoid: names,
        min_calls: z.int().min(0),
        max_calls: z.int().min(0),
        args: z.record(z.string(), args),
      })
      .partial()
      .nullish(),
  })
  .refine(
    ({ expected, verifier }) => expected || Object.keys(verifier ?? {}).length > 0,
    'A fixture needs "expected" or a "verifier", or it cannot fail',
  );
export type FixtureSpec = z.infer<typeof fixtureSchema>;

/** A single-call case, with its own functions. */
export const caseSchema = z.object({
  id: z.string().min(1),
  question: z.string().min(1),
  functions: z
    .array(
      z.object({
        name: z.string().min(1),
        description: z.string().default(''),
        parameters: args.default({}).transform((schema) => schema as JsonSchema),
      }),
    )
    .min(1),
  accepted: z.array(z.record(z.string(), z.record(z.string(), z.array(z.unknown())))).max(1),
});
export type CaseSpec = z.infer<typeof caseSchema>;

export type Task = {
  name: string;
  kind?: string;
  level?: number;
  turns: string[];
  files: FileSet;
} & (
  | { format: 'outcome'; spec: OutcomeSpec }
  | { format: 'fixture'; spec: FixtureSpec }
  | { format: 'case'; spec: CaseSpec }
);

export interface Suite {
  name: string;
  tasks: Task[];
}

export const outcomeTask = (name: string, spec: OutcomeSpec, files: FileSet): Task => ({
  format: 'outcome',
  name,
  kind: spec.kind,
  level: spec.level,
  turns: spec.turns,
  files,
  spec,
});
