import { readFile, realpath } from 'node:fs/promises';
import { dirname, resolve, sep } from 'node:path';
import type { Agent, AgentDefinition } from '../core/agent';
import { messageOf } from '../core/failure';
import { policySchema, type Policy } from '../core/policy';
import type { Skill } from '../core/skill';
import type { Workspace } from '../core/workspace';
import { bundledAgents } from '../design/bundled/agents';
import { resolveAgent, type Parts } from '../design/resolve';
import { builtInTools } from '../tools/built-in';
import { sandbox } from './sandbox';

const checkers = { builtIns: builtInTools, sandbox };

/** The same message, with the file that it is about. */
const inFile = (path: string) => (error: unknown) => {
  throw new Error(`${path}: ${messageOf(error)}`, { cause: error });
};

async function readChecked<Value>(bytes: Uint8Array, check: (value: unknown) => Promise<Value>) {
  const [{ fromJson }, { decodeText }] = await Promise.all([
    import('../design/json-source'),
    import('../formats/text'),
  ]);
  return fromJson(decodeText(bytes), check);
}

/** A prompt file beside the definition comes before one in the workspace. Nothing above it is read. */
async function withPromptBeside(definition: AgentDefinition, path: string) {
  const { system_prompt_file: file, ...rest } = definition;
  const folder = await realpath(dirname(path));
  const found = file && (await realpath(resolve(folder, file)).catch(() => undefined));
  if (!found || !found.startsWith(folder + sep)) return definition;
  const { decodeText } = await import('../formats/text');
  return { ...rest, system_prompt: decodeText(await readFile(found), file) };
}

async function readAgent(
  source: string,
): Promise<{ definition: AgentDefinition; skills: Skill[] }> {
  const bundled = bundledAgents.find(({ name }) => name === source.toLowerCase());
  if (bundled) return { definition: bundled, skills: [] };
  const bytes = await readFile(source).catch(() => {
    const names = bundledAgents.map(({ name }) => name).join(', ');
    throw new Error(`There is no agent ${source}. Use a .json or .zip file, or one of: ${names}.`);
  });
  if (/\.zip$/i.test(source)) {
    const { readPackage } = await import('../design/package');
    return readPackage(bytes, checkers).catch(inFile(source));
  }
  const { checkDefinition } = await import('../design/check');
  const definition = await readChecked(bytes, (value) => checkDefinition(value, checkers)).catch(
    inFile(source),
  );
  return { definition: await withPromptBeside(definition, source), skills: [] };
}

/** The user's own rules and connections, from the file that THIMBLE_POLICY names. */
async function readPolicy(path = process.env.THIMBLE_POLICY): Promise<Policy> {
  if (!path) return policySchema.parse({});
  const { checkPolicy } = await import('../design/check');
  return readFile(path)
    .then((bytes) => readChecked(bytes, (value) => checkPolicy(value, builtInTools)))
    .catch(inFile(path));
}

const callMcp: Parts['callMcp'] = async (server, call, signal) => {
  const { callMcpTool, disconnectAll } = await import('../mcp/client');
  return callMcpTool(server, call, signal).finally(disconnectAll);
};

/** `source` is a bundled agent's name, the path of a definition or a package, or a definition. */
export async function loadAgent(
  source: string | AgentDefinition,
  workspace: Workspace,
  { web = false } = {},
): Promise<Agent> {
  const policy = await readPolicy();
  policy.web.enabled ||= web;
  const { definition, skills } =
    typeof source === 'string' ? await readAgent(source) : { definition: source, skills: [] };
  const library =
    definition.skills.length > 0 ? (await import('../skills/bundled')).bundledSkills : [];
  return resolveAgent(definition, {
    builtIns: builtInTools,
    skills: [...skills, ...library.filter(({ name }) => !skills.some((own) => own.name === name))],
    workspace,
    policy,
    secret: (kind, name) =>
      Promise.resolve(
        process.env[`THIMBLE_${kind === 'var' ? 'SECRET' : 'MCP_KEY'}_${name.toUpperCase()}`],
      ),
    callMcp,
  });
}
