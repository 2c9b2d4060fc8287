import { agentSchema, type Agent, type AgentDefinition } from '../../core/agent';
import type { Collection } from '../../core/collection';
import { isWebTool, type McpToolDefinition } from '../../core/custom-tool';
import type { Model } from '../../core/model';
import { policySchema, type McpServer, type Policy } from '../../core/policy';
import type { Sandbox } from '../../core/sandbox';
import type { Tool } from '../../core/tool';
import type { Workspace } from '../../core/workspace';
import { bundledAgents } from '../../design/bundled/agents';
import type { Parts } from '../../design/resolve';
import type { AgentDraft } from './draft.svelte';
import type { SkillsState } from '../skills/skills.svelte';

export interface AgentPorts {
  store: Collection<unknown>;
  settings: Collection<unknown>;
  /** The value of every stored key and secret. */
  allSecrets(): Promise<string[]>;
  files: { readonly workspace: Workspace };
  skills: SkillsState;
  models: { readonly current: Model | undefined; readonly selected?: { window: number } };
  /** Counts the fixed cost roughly while no model is loaded. */
  estimator(): Promise<Pick<Model, 'family' | 'measure' | 'render'>>;
  builtIns(): Promise<readonly Tool[]>;
  sandbox(): Promise<Sandbox>;
  callMcp: Parts['callMcp'];
  listMcp(server: McpServer & { key?: string }): Promise<McpToolDefinition[]>;
}

export const POLICY_KEY = 'policy';

// Backups leave out the settings whose key starts with "secret:".
export const varKey = (agent: string, name: string) => `secret:var:${agent}:${name}`;
export const mcpKey = (server: string) => `secret:mcp:${server}`;

export class AgentsState {
  readonly ports: AgentPorts;
  #stored = $state.raw<AgentDefinition[]>([]);
  /** The user's own rules and connections. */
  policy = $state.raw<Policy>(policySchema.parse({}));
  /** Stored agents that this version cannot read. They are left untouched. */
  unreadable = $state.raw<string[]>([]);
  /** The user's edits lie over the bundled agents. */
  readonly definitions: AgentDefinition[] = $derived([
    ...bundledAgents.map((agent) => this.#stored.find(({ name }) => name === agent.name) ?? agent),
    ...this.#stored.filter(({ name }) => !bundledAgents.some((agent) => agent.name === name)),
  ]);
  /** Kept here so that unsaved work outlasts a look at another page. */
  editing = $state.raw<AgentDraft>();
  readonly ready: Promise<void>;

  constructor(ports: AgentPorts) {
    this.ports = ports;
    // A fault comes up again, where it can be shown, when an agent is resolved.
    this.ready = this.refresh().catch(() => undefined);
  }

  /** Picks up what another tab or a restored backup stored. */
  async refresh(): Promise<void> {
    const { store, settings } = this.ports;
    const [records, policy] = await Promise.all([store.all(), settings.get(POLICY_KEY)]);
    const read = records.map((record) => agentSchema.safeParse(record).data);
    this.#stored = read.filter((definition) => definition !== undefined);
    this.unreadable = records.filter((_, i) => !read[i]).map((record) => `${Object(record).name}`);
    const rules = policySchema.safeParse(policy ?? {});
    // To go on without them would be to drop the user's rules in silence.
    if (!rules.success)
      throw new Error('Your rules could not be read. Save them again under Agents.');
    this.policy = rules.data;
  }

  named(name: string): AgentDefinition | undefined {
    return this.definitions.find((definition) => definition.name === name);
  }

  origin(name: string): 'bundled' | 'edited' | 'own' {
    if (!bundledAgents.some((agent) => agent.name === name)) return 'own';
    return this.#stored.some((agent) => agent.name === name) ? 'edited' : 'bundled';
  }

  /** What the agent can reach beyond the tab, as things are set now. */
  connections(name: string): { web: boolean; mcp: McpServer[] } {
    const { tools = [], standby_tools: standby = [] } = this.named(name) ?? {};
    const used = tools.flatMap((tool) =>
      typeof tool !== 'string' && tool.kind === 'mcp' ? [tool.server] : [],
    );
    return {
      web: this.policy.web.enabled && [...tools, ...standby].some(isWebTool),
      mcp: this.policy.mcp_servers.filter(({ name, enabled }) => enabled && used.includes(name)),
    };
  }

  async secret(key: string): Promise<string | undefined> {
    const value = await this.ports.settings.get(key);
    return typeof value === 'string' ? value : undefined;
  }

  /** Read afresh each time, so that an edit or a stricter rule applies from the next turn in any tab. */
  async resolve(source: string | AgentDefinition, workspace?: Workspace): Promise<Agent> {
    const { ports } = this;
    const [{ resolveAgent }, builtIns] = await Promise.all([
      import('../../design/resolve'),
      ports.builtIns(),
      ports.skills.ready,
      this.refresh(),
    ]);
    const definition =
      typeof source === 'string'
        ? (this.named(source) ?? this.named(source.toLowerCase()))
        : ($state.snapshot(source as unknown) as AgentDefinition);
    if (!definition) {
      const names = this.definitions.map(({ name }) => name).join(', ');
      throw new Error(`There is no agent ${String(source)}. Use one of: ${names}.`);
    }
    return resolveAgent(definition, {
      builtIns,
      skills: ports.skills.all,
      workspace: workspace ?? ports.files.workspace,
      policy: this.policy,
      secret: (kind, name) =>
        this.secret(kind === 'var' ? varKey(definition.name, name) : mcpKey(name)),
      callMcp: ports.callMcp,
    });
  }
}
