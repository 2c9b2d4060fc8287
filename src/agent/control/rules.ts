import type { Agent } from '../../core/agent';
import { describeRule, type Rule } from '../../core/rule';
import { baseArguments, baseName, type Permission, type Tool } from '../../core/tool';
import { fitsWildcard } from '../../formats/wildcard';
import { compileCondition, tidyPath, type Test } from './conditions';
import type { PastCall } from './spending';

export type Ruled = Pick<Agent, 'definition' | 'policy'>;
type RuledTool = Pick<Tool, 'name' | 'base' | 'renames' | 'pathArgument'> & {
  effect: { kind: 'read' | 'write' };
};

/** A call as rules see it: after aliases and validation. */
export interface Subject {
  tool: RuledTool;
  args: Record<string, unknown>;
  /** The tidied path of one file that the call reads or changes, in place of its path argument. */
  path?: string;
  earlier?: () => PastCall[];
}

export interface Verdict {
  action: Permission;
  /** Who decided, such as "your rule 2". */
  by: string;
  rule?: Rule;
}

const STRICTNESS: Permission[] = ['allow', 'ask', 'deny'];

/** Of equals, the first that a rule gave. */
export function strictest(verdicts: (Verdict | undefined)[]): Verdict | undefined {
  const rank = ({ action, rule }: Verdict) => STRICTNESS.indexOf(action) * 2 + (rule ? 1 : 0);
  return verdicts.filter((verdict) => verdict !== undefined).sort((a, b) => rank(b) - rank(a))[0];
}

export const describeVerdict = ({ by, rule }: Verdict): string =>
  rule ? `${by} (${describeRule(rule)})` : by;

export const ruleLists = ({ definition, policy }: Ruled) => [
  { owner: 'your', rules: policy?.rules ?? [] },
  { owner: `${definition.name}'s`, rules: definition.rules },
];

export const concernsPath = ({ when }: Rule): boolean => when.some(({ arg }) => arg === 'path');

export const namesTool = (pattern: string, tool: Pick<Tool, 'name' | 'base'>): boolean =>
  pattern === '*' ||
  [tool.name, baseName(tool)].some((name) =>
    fitsWildcard(pattern.toLowerCase(), name.toLowerCase()),
  );

export const covers = (rule: Rule, tool: RuledTool): boolean =>
  namesTool(rule.tool, tool) && (rule.effect ?? tool.effect.kind) === tool.effect.kind;

/** A fork is judged under both its names, and again as its base alone, so it escapes no rule on that. */
function guises(subject: Subject): Subject[] {
  const { tool, args } = subject;
  if (!tool.base) return [subject];
  const [pathArgument] = Object.keys(baseArguments(tool, { [tool.pathArgument ?? 'path']: '' }));
  const base = { name: tool.base, effect: tool.effect, pathArgument };
  return [subject, { ...subject, tool: base, args: baseArguments(tool, args) }];
}

const compiled = new WeakMap<Rule[], Promise<Test[][]>>();

function testsOf(rules: Rule[]): Promise<Test[][]> {
  const compile = ({ when, action }: Rule) =>
    Promise.all(when.map((condition) => compileCondition(condition, action !== 'allow')));
  const tests = compiled.get(rules) ?? Promise.all(rules.map(compile));
  compiled.set(rules, tests);
  return tests;
}

/** Whether a rule, given the tests of its conditions, matches the subject. */
function matcherFor({ tool, args, path, earlier = () => [] }: Subject) {
  const values = new Map(
    Object.entries(tool.base ? { ...baseArguments(tool, args), ...args } : args),
  );
  const named = values.get(tool.pathArgument ?? 'path');
  const place = path ?? (typeof named === 'string' ? tidyPath(named) : named);
  return (rule: Rule, tests: Test[] = []) =>
    covers(rule, tool) &&
    rule.when.every(({ arg }, index) => {
      const asPath = arg === 'path' || arg === tool.pathArgument;
      const value = asPath ? place : values.get(arg);
      const amounts = () =>
        earlier()
          .filter(({ names }) => names.some((name) => namesTool(rule.tool, { name })))
          .flatMap(({ numbers }) => (Object.hasOwn(numbers, arg) ? (numbers[arg] ?? []) : []));
      return value !== undefined && tests[index]?.(value, asPath, amounts);
    });
}

/** `counts` picks the rules to go by. */
export type Judge = (subject: Subject, counts?: (rule: Rule) => boolean) => Verdict | undefined;

/** In each list the first match decides, and the stricter of the user's and the agent's wins. */
export async function judgeFor(agent: Ruled): Promise<Judge> {
  const lists = await Promise.all(
    ruleLists(agent).map(async (list) => ({ ...list, tests: await testsOf(list.rules) })),
  );
  return (subject, counts = () => true) => {
    const verdicts: Verdict[] = [];
    for (const matches of guises(subject).map(matcherFor)) {
      for (const { owner, rules, tests } of lists) {
        const index = rules.findIndex((rule, at) => counts(rule) && matches(rule, tests[at]));
        const rule = rules[index];
        if (rule) verdicts.push({ action: rule.action, by: `${owner} rule ${index + 1}`, rule });
      }
    }
    return strictest(verdicts);
  };
}

/** Set when no arguments could get a call to this tool through. */
export function outrightDenial(agent: Ruled, tool: Tool): Verdict | undefined {
  for (const { owner, rules } of ruleLists(agent)) {
    for (const guise of guises({ tool, args: {} })) {
      const index = rules.findIndex(
        (rule) => covers(rule, guise.tool) && (rule.when.length === 0 || rule.action !== 'deny'),
      );
      const rule = rules[index];
      if (rule?.action === 'deny')
        return { action: 'deny', by: `${owner} rule ${index + 1}`, rule };
    }
  }
  return tool.permission === 'deny' ? { action: 'deny', by: "the tool's permission" } : undefined;
}
