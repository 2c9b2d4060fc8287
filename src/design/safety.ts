import { covers, namesTool, outrightDenial, ruleLists } from '../agent/control/rules';
import type { Agent } from '../core/agent';
import { isWebTool } from '../core/custom-tool';
import { describeRule, type Rule } from '../core/rule';
import { baseName, type Tool } from '../core/tool';

export interface SafetyRow {
  name: string;
  writes: boolean;
  /** Left out for a tool that only reads. */
  reversible?: boolean;
  reach: string;
  gates: string[];
  /** It cannot be undone, and nothing stands before it. */
  ungated: boolean;
}

/** A rule whose conditions the tool's own arguments can meet, and so can stop the call itself. */
const bears = (rule: Rule, { schema, renames = {}, pathArgument }: Tool) =>
  rule.when.every(
    ({ arg }) =>
      Object.hasOwn({ ...schema.properties, ...renames }, arg) || (arg === 'path' && pathArgument),
  );

function gatesOf(agent: Agent, tool: Tool): string[] {
  const denial = outrightDenial(agent, tool);
  if (denial) return [`Denied by ${denial.by}`];
  const gates: string[] = [];
  let lifted = false;
  for (const { owner, rules } of ruleLists(agent)) {
    for (const [index, rule] of rules.entries()) {
      if (!covers(rule, tool) || !bears(rule, tool)) continue;
      const verb = rule.action === 'deny' ? 'Denies' : 'Asks for';
      if (rule.action !== 'allow')
        gates.push(`${verb} ${describeRule(rule)} (${owner} rule ${index + 1})`);
      if (rule.when.length > 0) continue;
      lifted ||= rule.action === 'allow';
      break;
    }
  }
  if (tool.permissionFor) gates.push('Decides for each call');
  else if (tool.permission === 'ask' && !lifted) gates.push('Asks every time');
  agent.definition.hooks.forEach(({ on, name, tool: watched = '*' }, index) => {
    if (on === 'before_tool' && namesTool(watched, tool)) gates.push(`Hook ${name || index + 1}`);
  });
  if (isWebTool(baseName(tool))) gates.push('Asks before each new host');
  const onFiles = tool.effect.kind === 'write' && tool.effect.reversible;
  if (onFiles && !lifted) gates.push('Asks before deleting or overwriting');
  return gates;
}

/** Each selected tool: what it can do, how far that reaches, and what stands before it. */
export function safetyTable(agent: Agent): SafetyRow[] {
  return [...agent.tools, ...(agent.denied ?? []), ...(agent.standby ?? [])].map((tool) => {
    const { name, effect } = tool;
    const gates = gatesOf(agent, tool);
    const writes = effect.kind === 'write';
    const reversible = writes ? effect.reversible : undefined;
    const reach = effect.reach ?? (writes ? 'Changes your files' : 'Shows your files to the model');
    return {
      name,
      writes,
      reversible,
      reach,
      gates,
      ungated: reversible === false && gates.length === 0,
    };
  });
}
