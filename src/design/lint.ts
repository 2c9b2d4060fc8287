import { covers, namesTool } from '../agent/control/rules';
import type { Agent } from '../core/agent';
import { toolNameOf } from '../core/custom-tool';
import type { JsonSchema } from '../core/json-schema';
import { baseName, type Tool } from '../core/tool';
import { counted } from '../core/wording';
import { similarity } from '../formats/nearest';
import type { Cost } from './cost';
import { safetyTable } from './safety';

export interface Advice {
  check: string;
  /** Left out, it is about the agent as a whole. */
  tool?: string;
  message: string;
}

const MOST_REQUIRED = 3;
const MOST_PARAMETERS = 6;
const MOST_CHOICES = 8;
const VAGUE_NAMES = ['arg', 'args', 'data', 'file', 'input', 'item', 'param', 'params', 'str', 'x'];

type Finding = [check: string, message: string | false | undefined];

const found = (findings: Finding[], tool?: string): Advice[] =>
  findings.flatMap(([check, message]) => (message ? [{ check, message, tool }] : []));

function lintShape({ description, schema, example }: Tool): Finding[] {
  const parameters = Object.entries(schema.properties ?? {});
  const where = (test: (parameter: JsonSchema, name: string) => unknown) =>
    parameters.flatMap(([name, parameter]) => (test(parameter, name) ? [name] : [])).join(', ');
  const nested = where(({ type, $ref }) => type === 'object' || type === 'array' || $ref);
  const mixed = where(({ type, anyOf, oneOf }) => Array.isArray(type) || anyOf || oneOf);
  const wide = where((parameter) => (parameter.enum?.length ?? 0) > MOST_CHOICES);
  const vague = where(({ description }, name) => !description && VAGUE_NAMES.includes(name));
  const required = schema.required?.length ?? 0;
  return [
    ['description', description.trim().length < 10 && 'Say what it does and when to use it.'],
    [
      'example',
      !example && parameters.length > 0 && 'It has no example. Add one whole, valid call.',
    ],
    [
      'nested',
      nested && `Nested fields (${nested}) are often called wrong. Take one flat value a call.`,
    ],
    ['mixed', mixed && `Give ${mixed} a single type.`],
    [
      'required',
      required > MOST_REQUIRED && `It requires ${required} fields. Give some a default.`,
    ],
    [
      'parameters',
      parameters.length > MOST_PARAMETERS &&
        `It has ${parameters.length} parameters. Keep those in use.`,
    ],
    ['choices', wide && `${wide} has over ${MOST_CHOICES} choices. Offer fewer.`],
    [
      'names',
      vague && `Rename ${vague} after what it holds, such as path or query, or describe it.`,
    ],
  ];
}

function nearDuplicate(tool: Tool, other: Tool): boolean {
  const words = ({ description }: Tool) => new Set(description.toLowerCase().match(/\p{L}{3,}/gu));
  const [a, b] = [words(tool), words(other)];
  const shared = [...a].filter((word) => b.has(word)).length;
  return (
    baseName(tool) === baseName(other) ||
    similarity(tool.name, other.name) >= 0.85 ||
    shared / Math.max(1, a.size + b.size - shared) >= 0.7
  );
}

function lintRules({ definition: { rules }, tools, denied = [] }: Agent): Finding[] {
  return rules.map((rule, index): Finding => {
    const ruled = [...tools, ...denied].filter((tool) => covers(rule, tool));
    const before = rules
      .slice(0, index)
      .findIndex((other) => other.when.length === 0 && ruled.every((tool) => covers(other, tool)));
    const onPath = rule.when.some(({ arg }) => arg === 'path');
    const message = `Rule ${index + 1} never decides a call, since rule ${before + 1} comes first. Move it up.`;
    return ['shadowed', ruled.length > 0 && before >= 0 && !onPath && message];
  });
}

function lintWhole(agent: Agent, cost?: Cost): Finding[] {
  const { definition, tools, systemPrompt } = agent;
  const has = (name: string) => tools.some((tool) => namesTool(name, tool));
  const grants = JSON.stringify([definition.tools, definition.hooks]);
  const unread = definition.vars.filter(
    ({ name, secret }) => (secret || !has('read_var')) && !grants.includes(`"${name}"`),
  );
  const { max_output_bytes: bytes = 0, compact } = definition;
  const gated = definition.rules.length + definition.hooks.length > 0;
  return [
    [
      'prompt',
      !systemPrompt.trim() && 'There is no system prompt. State the role and what done means.',
    ],
    [
      'fixed-cost',
      cost &&
        cost.fixed > cost.budget.fixed &&
        `The fixed cost is over 15% of the budget (${counted(cost.budget.fixed, 'token')}). Drop a tool, or move a procedure into a skill.`,
    ],
    [
      'output',
      cost && bytes > cost.budget.window && 'max_output_bytes is large for this window. Lower it.',
    ],
    [
      'thresholds',
      cost &&
        (compact.clear_tokens ?? compact.trigger_tokens) !== undefined &&
        cost.budget.clearAt >= cost.budget.compactAt &&
        'Compaction starts before clearing has had its turn. Lower compact.clear_tokens.',
    ],
    [
      'enforce',
      !gated &&
        /\bnever\b|\bmust not\b/i.test(systemPrompt) &&
        'The prompt forbids something, which a model may ignore. Enforce it with a rule or a hook.',
    ],
    [
      'vars',
      unread.length > 0 &&
        `Nothing can read ${unread.map(({ name }) => name).join(', ')}. Grant it to a tool, or select read_var.`,
    ],
    ...lintRules(agent),
  ];
}

/** What is likely to trip a small model. None of it stops the agent from running. */
export function lintAgent(agent: Agent, cost?: Cost): Advice[] {
  const { tools, definition } = agent;
  const own = definition.tools.filter((choice) => typeof choice !== 'string').map(toolNameOf);
  const safety = safetyTable(agent);
  const perTool = tools.flatMap((tool, index) => {
    const isOwn = own.includes(tool.name);
    const twin = tools
      .slice(0, index)
      .find((other) => (isOwn || own.includes(other.name)) && nearDuplicate(tool, other));
    const tokens = cost?.tools.get(tool.name) ?? 0;
    const findings: Finding[] = [
      ...(isOwn ? lintShape(tool) : []),
      ['duplicate', twin && `It is much like ${twin.name}. Merge the two, or drop one.`],
      [
        'cost',
        cost &&
          tokens > cost.budget.fixed / 3 &&
          `It takes ${counted(tokens, 'token')} at every step, over a third of the fixed cost's share. Shorten it.`,
      ],
      [
        'gate',
        safety.some(({ name, ungated }) => name === tool.name && ungated) &&
          'It cannot be undone and nothing gates it. Add a rule, or make it ask.',
      ],
    ];
    return found(findings, tool.name);
  });
  return [...found(lintWhole(agent, cost)), ...perTool];
}
