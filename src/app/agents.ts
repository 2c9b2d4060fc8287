import { AgentsState, type AgentPorts } from '../state/agents/agents.svelte';
import { collection, type Database } from '../storage/database';

type Others = { database: Database } & Pick<AgentPorts, 'files' | 'skills' | 'models'>;

const textsIn = (value: unknown): string[] =>
  typeof value === 'string' ? [value] : Object.values(value ?? {}).flatMap(textsIn);

export function createAgents({ database, ...others }: Others): AgentsState {
  const agents = new AgentsState({
    ...others,
    store: collection(database, 'agents'),
    settings: collection(database, 'settings'),
    allSecrets: async () =>
      textsIn(await database.getAll('settings', IDBKeyRange.bound('secret:', 'secret:\uffff'))),
    builtIns: async () => (await import('../tools/built-in')).builtInTools,
    sandbox: async () => (await import('./sandbox')).sandbox,
    estimator: async () => (await import('../model/estimator')).estimator,
    callMcp: async (...call) => (await import('../mcp/client')).callMcpTool(...call),
    listMcp: async (server) => (await import('../mcp/client')).listMcpTools(server),
  });
  addEventListener('focus', () => void agents.refresh().catch(() => undefined));
  return agents;
}
