import type { Call } from '../../core/model';
import type { CaseSpec } from '../tasks/task';
import type { Verdict } from './verdict';

const plain = (text: string) => text.toLowerCase().replace(/[ ,./\-_*^]/g, '');

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

function fits(value: unknown, accepted: unknown): boolean {
  if (typeof accepted === 'string')
    return typeof value === 'string' && plain(value) === plain(accepted);
  if (Array.isArray(accepted)) {
    return (
      Array.isArray(value) &&
      value.length === accepted.length &&
      accepted.every((item, i) => fits(value[i], item))
    );
  }
  if (isRecord(accepted)) return isRecord(value) && wrongArguments(value, accepted).length === 0;
  return value === accepted;
}

/** Each key of `accepted` lists the values that are right; `""` among them lets it be left out. */
function wrongArguments(
  args: Record<string, unknown>,
  accepted: Record<string, unknown>,
): string[] {
  const extra = Object.keys(args)
    .filter((key) => !Object.hasOwn(accepted, key))
    .map((key) => `${key} should not be given`);
  const wrong = Object.entries(accepted).flatMap(([key, listed]) => {
    const values: unknown[] = Array.isArray(listed) ? listed : [listed];
    if (!Object.hasOwn(args, key)) return values.includes('') ? [] : [`${key} is missing`];
    if (values.some((value) => fits(args[key], value))) return [];
    const right = values.map((value) => (value === '' ? 'left out' : JSON.stringify(value)));
    return [`${key} is ${JSON.stringify(args[key])}, not ${right.join(' or ')}`];
  });
  return [...extra, ...wrong];
}

/** Judges the calls of the first reply that made any, exactly as the model wrote them. */
export function judgeCase({ accepted }: CaseSpec, calls: Call[]): Verdict {
  const [name, values] = Object.entries(accepted[0] ?? {})[0] ?? [];
  const [call] = calls;
  const failed = (reason: string, fault: Verdict['fault']): Verdict => ({
    failures: [reason],
    fault,
    expectedCalls: false,
  });
  if (!name || !values) {
    return call
      ? failed(`${call.name} was called, but no function fits`, {
          cause: 'wrong_tool',
          tool: call.name,
        })
      : { failures: [], expectedCalls: true };
  }
  if (!call) return failed(`${name} was never called`, { cause: 'no_call', tool: name });
  if (call.name !== name)
    return failed(`${call.name} was called, not ${name}`, { cause: 'wrong_tool', tool: name });
  if (calls.length > 1)
    return failed(`${calls.length} calls were made, not one`, { cause: 'repeat', tool: name });
  const failures = call.fault ? [call.fault] : wrongArguments(call.args, values);
  const fault = failures.length > 0 ? ({ cause: 'bad_argument', tool: name } as const) : undefined;
  return { failures, fault, expectedCalls: true };
}
