import { redactText } from '../agent/control/secrets';
import type { Agent, AgentDefinition } from '../core/agent';
import { folderOf, joinPath, nameOf } from '../core/path';
import type { Skill } from '../core/skill';
import { decodeText } from '../formats/text';
import { unzipFiles, zipFiles } from '../formats/zip';
import { readSkills, skillFiles } from '../skills/folder';
import { checkDefinition, type Checkers } from './check';
import { fromJson } from './json-source';
import { Invalid, type FieldPath } from './problems';

const MANIFEST = 'agent.json';
const LIMITS = { maxFiles: 1000, maxBytes: 20_000_000 };
/** Shorter ones turn up in any text by chance. */
const SHORTEST_SECRET = 6;

export interface Package {
  definition: AgentDefinition;
  skills: Skill[];
  warnings: string[];
}

/** Of a secret var only the name travels: its file or script might be the secret. */
const withoutSecrets = (definition: AgentDefinition): AgentDefinition => ({
  ...definition,
  vars: definition.vars.map(({ name, description, secret }, index) =>
    secret
      ? { kind: 'literal', name, ...(description && { description }), secret }
      : (definition.vars[index] as AgentDefinition['vars'][number]),
  ),
});

function refuseSecrets(value: unknown, secrets: string[], path: FieldPath): void {
  if (typeof value === 'string' && redactText(value, secrets) !== value) {
    const message = 'This holds one of your keys or secrets. Move it to a secret var.';
    throw new Invalid([{ path, message }]);
  }
  if (typeof value !== 'object' || value === null) return;
  for (const [key, item] of Object.entries(value)) {
    refuseSecrets(item, secrets, [...path, Array.isArray(value) ? Number(key) : key]);
  }
}

/** One zip with all that the agent needs. `keys` are the user's other secrets, which must not be in it. */
export function writePackage(agent: Agent, keys: string[] = []): Uint8Array<ArrayBuffer> {
  const definition = {
    ...withoutSecrets(agent.definition),
    system_prompt: agent.systemPrompt,
    system_prompt_file: undefined,
  };
  // `*` means the library of whoever runs the agent, and is no reason to hand out this one.
  const skills = agent.skills.filter(({ name }) => definition.skills.includes(name));
  const secrets = [...keys, ...(agent.secrets ?? [])].filter(
    ({ length }) => length >= SHORTEST_SECRET,
  );
  refuseSecrets(definition, secrets, []);
  for (const skill of skills) refuseSecrets(skill, secrets, ['skills', skill.name]);
  const folders = skills.flatMap((skill) => Object.entries(skillFiles(skill)));
  return zipFiles({
    [MANIFEST]: new TextEncoder().encode(`${JSON.stringify(definition, null, 2)}\n`),
    ...Object.fromEntries(folders.map(([path, data]) => [joinPath('skills', path), data])),
  });
}

export function checkPackageSize(bytes: number): void {
  if (bytes > LIMITS.maxBytes) throw new Error('A package may be at most 20 MB.');
}

/** A zip, or a definition alone. Nothing in it is run or stored. */
export async function readPackage(bytes: Uint8Array, checkers: Checkers): Promise<Package> {
  const zipped = bytes[0] === 0x50 && bytes[1] === 0x4b;
  checkPackageSize(bytes.length);
  const files = new Map(Object.entries(zipped ? unzipFiles(bytes, LIMITS) : { [MANIFEST]: bytes }));
  // Zipping a folder by hand puts everything one level down.
  const [manifest, another] = [...files].filter(
    ([path]) => nameOf(path) === MANIFEST && !/(^|\/)skills\//.test(path),
  );
  if (!manifest) throw new Error(`This zip has no ${MANIFEST}, so it is not an agent package.`);
  if (another) throw new Error(`This zip has more than one ${MANIFEST}. Import one at a time.`);
  const read = await fromJson(decodeText(manifest[1], zipped ? MANIFEST : 'This'), (value) =>
    checkDefinition(value, checkers),
  );
  const definition = withoutSecrets(read);
  const root = folderOf(manifest[0]);
  const prompt = files.get(joinPath(root, definition.system_prompt_file ?? ''));
  if (prompt) {
    definition.system_prompt = decodeText(prompt, definition.system_prompt_file);
    delete definition.system_prompt_file;
  }
  const folder = `${joinPath(root, 'skills')}/`;
  const found = readSkills(
    Object.fromEntries([...files].filter(([path]) => path.startsWith(folder))),
  );
  const selected = ({ name }: Skill) => ['*', name].some((s) => definition.skills.includes(s));
  const warnings = [
    ...found.warnings,
    ...found.skills
      .filter((skill) => !selected(skill))
      .map(({ name }) => `The skill ${name} is left out: the agent does not select it.`),
    ...read.vars
      .filter((entry) => entry.secret && (entry.kind !== 'literal' || entry.value))
      .map(({ name }) => `The secret ${name} came with a value, which was dropped.`),
  ];
  return { definition, skills: found.skills.filter(selected), warnings };
}
