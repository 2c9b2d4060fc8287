import { findTool } from '../../agent/calls/arguments';
import type { Call } from '../../core/model';
import type { Tool } from '../../core/tool';
import { counted } from '../../core/wording';
import type { FixtureSpec } from '../tasks/task';
import { sameJson, type Verdict } from './verdict';

/** Judges by the calls. A fixture may use any alias of a tool or a parameter, such as `file_read`. */
export function judgeFixture(spec: FixtureSpec, calls: Call[], tools: readonly Tool[]): Verdict {
  const real = (name: string) => findTool(tools, name)?.name ?? name;
  const names = calls.map(({ name }) => real(name));
  const expected = spec.expected?.map(real);
  const verifier = Object.keys(spec.verifier ?? {}).length > 0 ? spec.verifier : undefined;
  const { exact, must_include, avoid, min_calls, max_calls, args } = verifier ?? {
    exact: expected,
  };

  const failures: string[] = [];
  let fault: Verdict['fault'];
  const fail = (reason: string, cause: NonNullable<typeof fault>['cause'], tool?: string) => {
    failures.push(reason);
    fault ??= { cause: names.length === 0 ? 'no_call' : cause, tool };
  };
  const listed = (list: string[]) => list.join(', ') || 'none';

  for (const name of avoid?.map(real) ?? [])
    if (names.includes(name)) fail(`${name} was called`, 'wrong_tool', name);
  for (const name of must_include?.map(real) ?? [])
    if (!names.includes(name)) fail(`${name} was never called`, 'wrong_tool', name);
  const wanted = exact?.map(real);
  if (wanted && !sameJson(names, wanted)) {
    const tool = wanted.find((name, i) => name !== names[i]) ?? names[wanted.length];
    fail(`The calls were ${listed(names)}, not ${listed(wanted)}`, 'wrong_tool', tool);
  }
  for (const [name, values] of Object.entries(args ?? {})) {
    const aliases = findTool(tools, name)?.parameterAliases ?? {};
    const fits = (call: Call) =>
      real(call.name) === real(name) &&
      Object.entries(values).every(([key, value]) =>
        sameJson(call.args[key] ?? call.args[aliases[key] ?? key] ?? null, value),
      );
    const cause = names.includes(real(name)) ? 'bad_argument' : 'wrong_tool';
    if (!calls.some(fits))
      fail(`${real(name)} was never called with ${JSON.stringify(values)}`, cause, real(name));
  }
  const made = counted(names.length, 'call');
  if (names.length > (max_calls ?? Infinity))
    fail(`${made}, over the limit of ${max_calls}`, 'repeat', names.at(-1));
  if (names.length < (min_calls ?? 0))
    fail(`${made}, where at least ${min_calls} are needed`, 'no_call', names.at(-1));
  return { failures, fault, ...(expected && { expectedCalls: sameJson(names, expected) }) };
}
