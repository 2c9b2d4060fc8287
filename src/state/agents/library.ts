import type { AgentDefinition } from '../../core/agent';
import type { Policy } from '../../core/policy';
import type { Skill } from '../../core/skill';
import { checkDefinition, checkPolicy, type Checkers } from '../../design/check';
import type { Package } from '../../design/package';
import { Invalid } from '../../design/problems';
import { reviewPackage, type Review } from '../../design/review';
import { takeSecrets } from '../../design/vars';
import { mcpKey, POLICY_KEY, varKey, type AgentsState } from './agents.svelte';

/** A package as it would be installed: under names that replace nothing of the user's. */
export interface Offer extends Package, Review {}

export async function checkersOf({ ports }: AgentsState): Promise<Checkers> {
  const [builtIns, sandbox] = await Promise.all([ports.builtIns(), ports.sandbox()]);
  return { builtIns, sandbox };
}

export function freeName(wanted: string, taken: (name: string) => unknown, joint = '-'): string {
  let name = wanted;
  for (let n = 2; taken(name); n++) name = `${wanted.slice(0, 58)}${joint}${n}`;
  return name;
}

const secretNames = (definition?: AgentDefinition) =>
  (definition?.vars ?? [])
    .filter(({ kind, secret }) => kind === 'literal' && secret)
    .map(({ name }) => name);

/** Stores an edit of `original`, or a new agent. Throws `Invalid`, having changed nothing. */
export async function saveAgent(agents: AgentsState, value: unknown, original?: AgentDefinition) {
  const { store, settings } = agents.ports;
  const { definition, values } = takeSecrets(
    await checkDefinition(value, await checkersOf(agents)),
  );
  const { name } = definition;
  await agents.refresh();
  const refuse = (message: string) => new Invalid([{ path: ['name'], message }]);
  const renamed = original?.name !== name;
  if (renamed && (agents.named(name) || agents.unreadable.includes(name))) {
    throw refuse(`There is already an agent called ${name}. Pick another name.`);
  }
  const current = original && agents.named(original.name);
  const stale = current && JSON.stringify(current) !== JSON.stringify(original);
  if (stale && !renamed)
    throw refuse('It was changed in another tab. Save yours under another name.');
  const kept = secretNames(definition);
  for (const secret of kept) {
    const text =
      values.get(secret) ?? (original && (await agents.secret(varKey(original.name, secret))));
    await (text ? settings.put(varKey(name, secret), text) : settings.delete(varKey(name, secret)));
  }
  await store.put(name, definition);
  for (const secret of secretNames(original).filter((secret) => !kept.includes(secret))) {
    await settings.delete(varKey(name, secret));
  }
  // Under a new name, a bundled agent is a copy and one of the user's own is renamed.
  if (current && renamed && !stale && agents.origin(current.name) === 'own') {
    await removeAgent(agents, current.name);
  }
  await agents.refresh();
  return agents.named(name) ?? definition;
}

/** A bundled agent goes back to how it shipped. */
export async function removeAgent(agents: AgentsState, name: string): Promise<void> {
  const { store, settings } = agents.ports;
  await store.delete(name);
  for (const secret of secretNames(agents.named(name))) await settings.delete(varKey(name, secret));
  await agents.refresh();
}

/** Applies `change` to the policy as it is stored now, so that another tab's change to the rest stays. */
export async function changePolicy(agents: AgentsState, change: (policy: Policy) => unknown) {
  const { settings, builtIns } = agents.ports;
  await agents.refresh().catch(() => undefined);
  const before = agents.policy;
  const policy = await checkPolicy(change(before), await builtIns());
  await settings.put(POLICY_KEY, policy);
  for (const { name, url } of before.mcp_servers) {
    const stays = policy.mcp_servers.some((server) => server.name === name && server.url === url);
    if (!stays) await settings.delete(mcpKey(name));
  }
  await agents.refresh();
}

export async function exportAgent(agents: AgentsState, name: string) {
  const { writePackage } = await import('../../design/package');
  return writePackage(await agents.resolve(name), await agents.ports.allSecrets());
}

/** Reads a package and says what installing it would mean. It stores and runs nothing. */
export async function inspectPackage(agents: AgentsState, file: File): Promise<Offer> {
  const { readPackage, checkPackageSize } = await import('../../design/package');
  checkPackageSize(file.size);
  const checkers = await checkersOf(agents);
  const read = await readPackage(new Uint8Array(await file.arrayBuffer()), checkers);
  const { definition, warnings } = read;
  const library = agents.ports.skills;
  await Promise.all([library.ready, library.refresh(), agents.refresh()]);
  const name = freeName(definition.name, (n) => agents.named(n) || agents.unreadable.includes(n));
  if (name !== definition.name)
    warnings.push(`You have an agent ${definition.name}, so this one becomes ${name}.`);
  const wording = ({ description, body, files }: Skill) =>
    JSON.stringify([description, body.trim(), files]);
  const skills = read.skills.flatMap((skill) => {
    const same = library.all.find((other) => other.name === skill.name);
    if (!same) return [skill];
    if (wording(same) === wording(skill)) return [];
    const free = freeName(skill.name, (n) =>
      [...library.all, ...read.skills].some((s) => s.name === n),
    );
    warnings.push(`You have a different skill ${skill.name}, so this one becomes ${free}.`);
    definition.skills = definition.skills.map((chosen) => (chosen === skill.name ? free : chosen));
    return [{ ...skill, name: free }];
  });
  const review = reviewPackage(read, checkers.builtIns);
  if (skills.length > 0)
    review.asks.push('Its skills join your library, for every agent that selects all skills.');
  return { definition: { ...definition, name }, skills, warnings, ...review };
}

export async function installPackage(agents: AgentsState, { definition, skills }: Offer) {
  const library = agents.ports.skills;
  const added: string[] = [];
  try {
    for (const skill of skills) {
      await library.saveEdit(skill);
      added.push(skill.name);
    }
    await saveAgent(agents, definition);
  } catch (error) {
    for (const name of added) await library.remove(name);
    throw error;
  }
}
