import { cleanPath, nameOf } from '../core/path';
import type { Skill } from '../core/skill';
import { reservedNames, slug } from './name';

/** Throws unless the skill would come back the same from an export. */
export function checkSkill({ name, description, files }: Skill): void {
  if (!name || slug(name) !== name) {
    const example = slug(name) || 'weekly-report';
    throw new Error(`A name is lower-case letters, digits and single hyphens, such as ${example}.`);
  }
  if (reservedNames.includes(name)) throw new Error(`/${name} is a command. Pick another name.`);
  if (!description.trim()) throw new Error('Add a description that says when to use the skill.');
  for (const path of Object.keys(files)) {
    if (!path || cleanPath(path) !== path || nameOf(path).toLowerCase() === 'skill.md') {
      throw new Error(`"${path}" cannot name a file here. Use a path such as references/terms.md.`);
    }
  }
}
