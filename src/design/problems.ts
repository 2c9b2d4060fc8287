import type { z } from 'zod';
import { messageOf } from '../core/failure';
import { nearest } from '../formats/nearest';

export type FieldPath = readonly PropertyKey[];

export interface Problem {
  path: FieldPath;
  message: string;
  /** In the JSON text, when there is one. */
  line?: number;
}

/** Such as `tools[2].name`. */
export const fieldName = (path: FieldPath): string =>
  path
    .map((key) => (typeof key === 'number' ? `[${key}]` : `.${String(key)}`))
    .join('')
    .replace(/^\./, '');

export const describeProblem = ({ path, message, line }: Problem): string =>
  [line && `Line ${line}`, fieldName(path), message].filter(Boolean).join(': ');

const MOST_SHOWN = 8;

export class Invalid extends Error {
  readonly problems: Problem[];

  constructor(problems: Problem[]) {
    const more = problems.length > MOST_SHOWN ? [`and ${problems.length - MOST_SHOWN} more`] : [];
    super([...problems.slice(0, MOST_SHOWN).map(describeProblem), ...more].join('\n'));
    this.problems = problems;
  }
}

export const problemsOf = (error: unknown): Problem[] =>
  error instanceof Invalid ? error.problems : [{ path: [], message: messageOf(error) }];

export function suggestion(wanted: string, names: Iterable<string>): string {
  const [near] = nearest(wanted.slice(0, 100), names, 1);
  return near ? ` Did you mean ${near}?` : '';
}

function problemsIn(issues: readonly z.core.$ZodIssue[], within: FieldPath): Problem[] {
  return issues.flatMap((issue): Problem[] => {
    const path = [...within, ...issue.path];
    if (issue.code === 'unrecognized_keys') {
      return issue.keys.map((key) => ({
        path: [...path, key],
        message: 'There is no such field.',
      }));
    }
    if (issue.code === 'invalid_key') return problemsIn(issue.issues, path);
    if (issue.code === 'invalid_union') {
      // The branch that was meant is the one whose type fitted.
      const meant = issue.errors.find((branch) =>
        branch.some(({ code, path }) => code !== 'invalid_type' || path.length > 0),
      );
      if (meant) return problemsIn(meant, path);
      if (issue.errors.length > 0) return [{ path, message: 'This is the wrong kind of value.' }];
    }
    const message = issue.message.endsWith('received undefined')
      ? 'This is missing'
      : issue.message.replace(/^Invalid (?:\w+:|discriminator value\.) e/i, 'E');
    return [{ path, message: `${message}.` }];
  });
}

/** Throws `Invalid`. */
export function parsed<Value>(schema: z.ZodType<Value>, value: unknown): Value {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  throw new Invalid(problemsIn(result.error.issues, []));
}
