import { isWebTool, toolNameOf, type ToolChoice } from '../core/custom-tool';
import { describeRule } from '../core/rule';
import type { Tool } from '../core/tool';
import { counted } from '../core/wording';
import type { Package } from './package';

export interface Review {
  contains: { title: string; items: string[] }[];
  /** What it would be able to do, or needs from the user. */
  asks: string[];
}

function labelOf(choice: ToolChoice): string {
  if (typeof choice === 'string') return choice;
  const kind = choice.kind === 'fork' ? `fork of ${choice.base}` : choice.kind;
  return `${choice.name} (${kind})`;
}

function toolAsks(choice: ToolChoice): (string | false)[] {
  const name = toolNameOf(choice);
  if (isWebTool(choice)) return [`${name} reaches the web, if you have turned web tools on.`];
  if (typeof choice === 'string' || choice.kind === 'fork') return [];
  if (choice.kind === 'mcp') {
    const bound = Object.values(choice.var_arguments ?? {}).join(', ');
    const unasked = (choice.permission ?? (choice.effect === 'read' ? 'allow' : 'ask')) === 'allow';
    const how = unasked || choice.permission_script ? ', without asking' : '';
    return [
      `${name} calls ${choice.tool} on your MCP server ${choice.server}${how}, if you have turned it on.`,
      bound && `${name} sends the vars ${bound} to that server.`,
    ];
  }
  const place = choice.folder ? `files in ${choice.folder}` : 'all your files';
  const verb = choice.files === 'write' ? 'reads and changes' : 'reads';
  return [choice.files !== 'none' && `${name} ${verb} ${place}.`];
}

/** Worked out from the definition alone: nothing in the package runs. */
export function reviewPackage({ definition, skills }: Package, builtIns: readonly Tool[]): Review {
  const { tools, standby_tools: standby, rules, hooks, vars, model } = definition;
  const all = [...tools, ...standby];
  const using = (kind: Tool['effect']['kind']) =>
    all
      .filter((choice) => {
        const base = typeof choice === 'string' ? choice : choice.kind === 'fork' && choice.base;
        return builtIns.some(({ name, effect }) => name === base && effect.kind === kind);
      })
      .filter((choice) => !isWebTool(choice))
      .map(toolNameOf)
      .join(', ');
  const [readers, writers] = [using('read'), using('write')];
  const scripts = [...tools, ...hooks, ...vars].filter(
    (part) => typeof part !== 'string' && ('script' in part || 'permission_script' in part),
  );
  const { system_prompt_file: promptFile } = definition;
  const asks = [
    readers && `It can read your files and chat with ${readers}.`,
    writers && `It can change your files with ${writers}.`,
    ...all.flatMap(toolAsks),
    ...rules.map(
      (rule) =>
        rule.action === 'allow' &&
        `It runs ${describeRule(rule)} without asking, even to delete, unless your own rules say otherwise.`,
    ),
    promptFile && `It reads your file ${promptFile} as its prompt.`,
    ...vars.map((entry) => entry.kind === 'file' && `It reads your file ${entry.path}.`),
    ...vars.map(({ name, secret }) => secret && `It needs a value for the secret ${name}.`),
    model && `It runs on the model ${model}.`,
    scripts.length > 0 &&
      `It runs ${counted(scripts.length, 'script')} in the sandbox, with no network.`,
  ];
  const limits = Object.entries(definition.limits).map(([name, value]) => `${name} ${value}`);
  return {
    contains: [
      { title: 'Tools', items: all.map(labelOf) },
      { title: 'Skills', items: skills.map(({ name }) => name) },
      { title: 'Rules', items: rules.map((rule) => `${rule.action} ${describeRule(rule)}`) },
      { title: 'Hooks', items: hooks.map(({ on, name }) => (name ? `${name} (${on})` : on)) },
      { title: 'Vars', items: vars.map(({ name }) => name) },
      { title: 'Limits', items: limits },
    ].filter(({ items }) => items.length > 0),
    asks: asks.filter((ask): ask is string => Boolean(ask)),
  };
}
