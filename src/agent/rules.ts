import type { Agent } from '../core/agent';
import { describeRule, type Condition, type Rule } from '../core/rule';
import { baseArguments, baseName, type Permission, type Tool } from '../core/tool';
import { fitsWildcard } from '../formats/wildcard';
import { numberMeets, textMeets } from './conditions';
import type { PastCall } from './spending';

type Ruled = Pick<Agent, 'definition' | 'policy'>;
type RuledTool = Pick<Tool, 'name' | 'base' | 'renames' | 'pathArgument'> & {
  effect: { kind: 'read' | 'write' };
};

/** A call as rules see it: after aliases and validation. */
export interface Subject {
  tool: RuledTool;
  args: Record<string, unknown>;
  /** One file that the call reads or changes, in place of its path argument. */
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

function meets(condition: Condition, rule: Rule, { tool, args, path, earlier }: Subject) {
  const { arg } = condition;
  const asPath = arg === 'path' || arg === tool.pathArgument;
  const all = new Map(Object.entries({ ...baseArguments(tool, args), ...args }));
  const value = asPath ? (path ?? all.get(tool.pathArgument ?? arg)) : all.get(arg);
  if (value === undefined) return false;
  const reading = { wide: rule.action !== 'allow', asPath };
  if (typeof condition.value === 'string') {
    return textMeets(condition as Extract<Condition, { value: string }>, value, reading);
  }
  const numeric = condition as Extract<Condition, { value: number }>;
  const amounts = (numeric.total ? (earlier?.() ?? []) : [])
    .filter(({ names }) => names.some((name) => namesTool(rule.tool, { name })))
    .map(({ numbers }) => (Object.hasOwn(numbers, arg) ? (numbers[arg] ?? 0) : 0));
  return numberMeets(numeric, value, amounts, reading);
}

async function matches(rule: Rule, subject: Subject): Promise<boolean> {
  if (!covers(rule, subject.tool)) return false;
  for (const condition of rule.when) if (!(await meets(condition, rule, subject))) return false;
  return true;
}

/** In each list the first match decides, and the stricter of the user's and the agent's wins. */
export async function judge(
  agent: Ruled,
  subject: Subject,
  counts: (rule: Rule) => boolean = () => true,
): Promise<Verdict | undefined> {
  const verdicts: Verdict[] = [];
  for (const { owner, rules } of ruleLists(agent)) {
    for (const guise of rules.length > 0 ? guises(subject) : []) {
      for (const [index, rule] of rules.entries()) {
        if (!counts(rule) || !(await matches(rule, guise))) continue;
        verdicts.push({ action: rule.action, by: `${owner} rule ${index + 1}`, rule });
        break;
      }
    }
  }
  return strictest(verdicts);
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
