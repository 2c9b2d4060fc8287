import { readFile } from 'node:fs/promises';
import { agentSchema, type Agent, type AgentDefinition } from '../core/agent';
import type { Workspace } from '../core/workspace';
import { filesAgent } from '../design/bundled/files';
import { builtInTools } from '../tools/built-in';

/** `source` is a bundled agent's name or the path of a definition. */
export async function loadAgent(
  source: string | AgentDefinition,
  { documents }: Workspace,
): Promise<Agent> {
  const definition =
    typeof source !== 'string'
      ? source
      : source === 'files'
        ? filesAgent
        : agentSchema.parse(JSON.parse(await readFile(source, 'utf8')));
  const file = definition.system_prompt_file;
  return {
    definition,
    systemPrompt: file ? (await documents.text(file)).text : (definition.system_prompt ?? ''),
    tools: definition.tools.flatMap((name) => builtInTools.filter((tool) => tool.name === name)),
    skills: [],
  };
}
