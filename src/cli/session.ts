import type { Agent } from '../core/agent';
import type { ChatLog } from '../core/entry';
import type { Model } from '../core/model';
import type { Session } from '../core/session';
import type { Tool } from '../core/tool';
import type { Workspace } from '../core/workspace';
import { bundledAgents } from '../design/bundled/agents';
import { loadAgent } from './agent';
import { sandbox } from './sandbox';
import { openFolder } from './workspace';

export interface SessionOptions {
  dir: string;
  agent: string;
  yes?: boolean;
  /** Turns the web tools on, whatever the policy file says. */
  web?: boolean;
}

const refuse = () => Promise.reject(new Error('Nothing was changed. A change needs --yes.'));

const unchanging = (workspace: Workspace): Workspace => ({
  ...workspace,
  files: { ...workspace.files, apply: refuse },
});

/** What a tool does beyond the files, as on an MCP server, is a change too. */
function harmless(agent: Agent): Agent {
  const disarm = (tool: Tool): Tool =>
    tool.effect.kind === 'write' && !tool.effect.reversible ? { ...tool, run: refuse } : tool;
  return { ...agent, tools: agent.tools.map(disarm) };
}

/** A session on a folder with nobody at the screen: `--yes` is the answer to every approval. */
export async function folderSession(
  { dir, agent: source, yes, web }: SessionOptions,
  model: Model,
  log: ChatLog,
): Promise<Session> {
  const workspace = yes ? openFolder(dir) : unchanging(openFolder(dir));
  const load = async (name: string) => {
    const agent = await loadAgent(name, workspace, { web });
    for (const notice of agent.notices ?? []) console.error(notice);
    return yes ? agent : harmless(agent);
  };
  const agent = await load(source);
  return {
    ...{ log, model, workspace, sandbox, agent },
    user: {
      approve({ operations, reason }) {
        if (yes) return Promise.resolve(true);
        return operations ? refuse() : Promise.reject(new Error(`${reason}. That needs --yes.`));
      },
      answer: () => Promise.resolve(undefined),
    },
    // The model writes the name, so it must never be taken for a path.
    async summon(name) {
      if (name === agent.definition.name) return { agent, model };
      const names = bundledAgents.map((bundled) => bundled.name);
      if (names.includes(name.toLowerCase())) return { agent: await load(name), model };
      throw new Error(`There is no agent ${name}. Use one of: ${names.join(', ')}.`);
    },
  };
}
