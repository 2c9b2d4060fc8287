import { lineage } from '../agent/control/lineage';
import { readingRules } from '../agent/control/shield';
import type { AgentDefinition } from '../core/agent';
import { cleanPath } from '../core/path';
import type { Session } from '../core/session';
import type { VarDefinition, Variable } from '../core/variable';
import type { Workspace } from '../core/workspace';

const DEADLINE_MS = 2000;

interface Sources {
  workspace: Workspace;
  secret(name: string): Promise<string | undefined>;
}

/** In the user's time zone, as ISO 8601. */
function clockText(format: 'date' | 'time' | 'datetime' = 'datetime'): string {
  const now = new Date();
  const local = new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString();
  const [date, time] = [local.slice(0, 10), local.slice(11, 19)];
  return { date, time, datetime: `${date}T${time}` }[format];
}

/** The value of a var that takes no script to find. */
async function storedValue(definition: VarDefinition, { workspace, secret }: Sources) {
  if (definition.kind === 'file') {
    return (await workspace.documents.text(cleanPath(definition.path))).text.trim();
  }
  if (definition.kind === 'clock') return clockText(definition.format);
  if (definition.kind === 'script') return undefined;
  return definition.secret
    ? (definition.value ?? (await secret(definition.name)))
    : (definition.value ?? '');
}

async function valueOf(
  definition: VarDefinition,
  sources: Sources,
  session: Session,
  signal: AbortSignal,
) {
  if (definition.kind === 'script') {
    const request = { source: definition.script, input: {}, timeoutMs: DEADLINE_MS };
    const { value } = await session.sandbox.run(request, signal).catch((error: unknown) => {
      // What a failing script says may hold the secret that it was making.
      throw definition.secret ? new Error(`The script of ${definition.name} failed.`) : error;
    });
    return typeof value === 'string' ? value : JSON.stringify(value ?? null);
  }
  const agents = lineage(session).map(({ agent }) => agent);
  if (definition.kind === 'file' && !(await readingRules(agents))(definition.path)) {
    throw new Error(`The var ${definition.name} is a file that a rule keeps from this agent.`);
  }
  return storedValue(definition, sources);
}

export async function resolveVars(definitions: VarDefinition[], sources: Sources) {
  const secrets = new Set<string>();
  // Known from the start, so that they are caught wherever they turn up.
  for (const definition of definitions.filter(({ secret }) => secret)) {
    const value = await storedValue(definition, sources).catch(() => undefined);
    if (value) secrets.add(value);
  }
  const vars = definitions.map((definition): Variable => {
    const { name, description = '', secret = false } = definition;
    async function read(session: Session, signal: AbortSignal) {
      const value = await valueOf(definition, sources, session, signal);
      if (value === undefined) throw new Error(`The secret ${name} is not set. Tell the user.`);
      if (secret && value) secrets.add(value);
      return value;
    }
    return { name, description, secret, read };
  });
  return { vars, secrets };
}

/** The definition as it may be stored or shown, and the values that were taken out of it. */
export function takeSecrets(definition: AgentDefinition) {
  const values = new Map<string, string>();
  const vars = definition.vars.map((entry) => {
    if (entry.kind !== 'literal' || !entry.secret) return entry;
    const { value, ...rest } = entry;
    if (value) values.set(entry.name, value);
    return rest;
  });
  return { definition: { ...definition, vars }, values };
}
