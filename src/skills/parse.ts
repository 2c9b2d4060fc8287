import { messageOf } from '../core/failure';
import type { Skill } from '../core/skill';
import { counted } from '../core/wording';
import { parseYaml, toYaml } from '../formats/yaml';
import { reservedNames, slug } from './name';

const LONGEST_DESCRIPTION = 1024;
const LONGEST_FRONT_MATTER = 16_000;

/** Other clients accept `description: Use when: asked`, which is not YAML. As a block of text it is. */
const asBlock = (yaml: string) =>
  yaml.replace(/^description:[ \t]+(?![>|])/m, 'description: >-\n ');

function readFrontMatter(yaml: string): Record<string, unknown> {
  if (yaml.length > LONGEST_FRONT_MATTER) {
    throw new Error(`The front matter is over ${counted(LONGEST_FRONT_MATTER, 'character')}.`);
  }
  let fields: unknown;
  try {
    fields = parseYaml(yaml);
  } catch (error) {
    try {
      fields = parseYaml(asBlock(yaml));
    } catch {
      throw new Error(`The front matter is not valid YAML: ${messageOf(error)}`, { cause: error });
    }
  }
  if (typeof fields !== 'object' || fields === null || Array.isArray(fields)) {
    throw new Error('The front matter must hold a name and a description.');
  }
  try {
    // A YAML alias can make a value contain itself, and no backup could hold that.
    return JSON.parse(JSON.stringify(fields)) as Record<string, unknown>;
  } catch (error) {
    throw new Error('The front matter refers to itself.', { cause: error });
  }
}

const scalar = (value: unknown) =>
  typeof value === 'string' || typeof value === 'number' ? String(value).trim() : '';

/** Reads a SKILL.md. Like other clients, it mends a bad name with a warning, and needs a description. */
export function parseSkill(source: string, folder = ''): { skill: Skill; warnings: string[] } {
  const text = source.replace(/\r\n?/g, '\n').trimStart();
  const opening = /^---[ \t]*(?=\n)/.exec(text)?.[0];
  const closing = /\n---[ \t]*(?:\n|$)/.exec(text);
  if (!opening || !closing) {
    throw new Error('SKILL.md must start with a name and a description between two --- lines.');
  }
  const { name, description, ...extras } = readFrontMatter(
    text.slice(opening.length, closing.index),
  );
  const given = scalar(name) || folder;
  const valid = slug(given);
  if (!valid) throw new Error('The skill needs a name, such as "name: weekly-report".');
  const skill: Skill = {
    name: reservedNames.includes(valid) ? `${valid}-skill` : valid,
    description: scalar(description).replace(/\s+/g, ' '),
    body: text.slice(closing.index + closing[0].length).trim(),
    files: {},
    ...(Object.keys(extras).length > 0 && { extras }),
  };
  if (!skill.description)
    throw new Error('The skill needs a description that says when to use it.');
  const warnings = [
    valid !== given && `"${given}" is not a valid name, so the skill is called ${skill.name}.`,
    valid !== skill.name && `/${valid} is a command, so the skill is called ${skill.name}.`,
    folder && folder !== given && `The skill in the folder ${folder} is called ${skill.name}.`,
    skill.description.length > LONGEST_DESCRIPTION &&
      `The description of ${skill.name} is over ${counted(LONGEST_DESCRIPTION, 'character')}.`,
    'allowed-tools' in extras && `${skill.name} lists allowed-tools, which grants nothing here.`,
  ];
  return { skill, warnings: warnings.filter((warning): warning is string => Boolean(warning)) };
}

export const formatSkill = ({ name, description, extras, body }: Skill): string =>
  `---\n${toYaml({ name, description, ...extras }).trimEnd()}\n---\n\n${body}\n`;
