import { outrightDenial } from '../agent/control/rules';
import { readingRules } from '../agent/control/shield';
import type { Agent, AgentDefinition } from '../core/agent';
import {
  isWebTool,
  toolNameOf,
  type McpToolDefinition,
  type ToolChoice,
} from '../core/custom-tool';
import { messageOf } from '../core/failure';
import { cleanPath } from '../core/path';
import type { McpServer, Policy } from '../core/policy';
import type { Skill } from '../core/skill';
import { baseName, type Tool, type ToolResult } from '../core/tool';
import type { Workspace } from '../core/workspace';
import { buildTool } from './custom-tool';
import { Invalid } from './problems';
import { resolveVars, takeSecrets } from './vars';

/** All that a definition can name. */
export interface Parts {
  builtIns: readonly Tool[];
  skills: readonly Skill[];
  workspace: Workspace;
  policy: Policy;
  secret(kind: 'var' | 'mcp', name: string): Promise<string | undefined>;
  callMcp(
    server: McpServer & { key?: string },
    call: { name: string; arguments: Record<string, unknown> },
    signal: AbortSignal,
  ): Promise<ToolResult>;
}

const SKILL_TOOLS = ['list_skills', 'load_skill'];

async function systemPromptOf(definition: AgentDefinition, { workspace, policy }: Parts) {
  const file = definition.system_prompt_file;
  if (!file) return definition.system_prompt ?? '';
  try {
    const path = cleanPath(file);
    const userOnly = { definition: { ...definition, rules: [] }, policy };
    if ((await readingRules([userOnly]))(path)) return (await workspace.documents.text(path)).text;
    throw new Error(`One of your rules keeps ${path} from agents.`);
  } catch (error) {
    throw new Invalid([{ path: ['system_prompt_file'], message: messageOf(error) }]);
  }
}

const serverFor = ({ server }: McpToolDefinition, policy: Policy) =>
  policy.mcp_servers.find(({ name, enabled }) => name === server && enabled);

/** Why a tool that reaches beyond the tab is off, if it is. */
function whyOff(choice: ToolChoice, policy: Policy): string | undefined {
  if (typeof choice !== 'string' && choice.kind === 'mcp') {
    return serverFor(choice, policy) ? undefined : `the MCP server ${choice.server} is turned on`;
  }
  return isWebTool(choice) && !policy.web.enabled ? 'web tools are turned on' : undefined;
}

/** Looks up all that a definition names. It runs no script and makes no request. */
export async function resolveAgent(source: AgentDefinition, parts: Parts): Promise<Agent> {
  const { builtIns, policy, workspace } = parts;
  const { definition } = takeSecrets(source);
  const secret = (name: string) => parts.secret('var', name);
  const { vars, secrets } = await resolveVars(source.vars, { workspace, secret });
  const notices: string[] = [];

  const remote =
    (tool: McpToolDefinition) => async (args: Record<string, unknown>, signal: AbortSignal) => {
      const server = serverFor(tool, policy);
      if (!server) throw new Error(`The MCP server ${tool.server} is off.`);
      const key = await parts.secret('mcp', server.name);
      if (key) secrets.add(key);
      return parts.callMcp({ ...server, key }, { name: tool.tool, arguments: args }, signal);
    };
  const build = (choice: ToolChoice): Tool[] => {
    const off = whyOff(choice, policy);
    const tool =
      typeof choice === 'string'
        ? builtIns.find(({ name }) => name === choice)
        : buildTool(choice, builtIns, remote);
    if (tool && !off) return [tool];
    const why = off ? ` until ${off}` : ': there is no such built-in';
    notices.push(`${toolNameOf(choice)} is left out${why}.`);
    return [];
  };

  const wanted = new Set(definition.skills);
  const skills = parts.skills.filter(({ name }) => wanted.has('*') || wanted.has(name));
  for (const name of wanted) {
    if (name === '*' || skills.some((skill) => skill.name === name)) continue;
    notices.push(`The skill ${name} is left out: it is not in the library.`);
  }
  const selected = definition.tools.flatMap(build);
  const lacking = (name: string) => !selected.some((tool) => baseName(tool) === name);
  if (skills.length > 0 && definition.skill_tools) {
    selected.push(...SKILL_TOOLS.filter(lacking).flatMap(build));
  }
  const denied = selected.filter((tool) => outrightDenial({ definition, policy }, tool));
  return {
    definition,
    systemPrompt: await systemPromptOf(definition, parts),
    tools: selected.filter((tool) => !denied.includes(tool)),
    standby: definition.standby_tools.filter(lacking).flatMap(build),
    unselected: builtIns.filter(({ name }) => lacking(name) && !whyOff(name, policy)),
    ...{ denied, skills, vars, secrets, policy, notices },
  };
}
