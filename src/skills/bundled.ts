import { folderOf, nameOf } from '../core/path';
import type { Skill } from '../core/skill';
import { parseSkill } from './parse';

const texts = Object.entries(
  import.meta.glob<string>('../../skills/**/*.md', {
    query: '?raw',
    import: 'default',
    eager: true,
  }),
);

export const bundledSkills: Skill[] = texts
  .filter(([path]) => nameOf(path) === 'SKILL.md')
  .map(([manifest, text]) => {
    const folder = folderOf(manifest);
    const files = texts
      .filter(([path]) => path !== manifest && path.startsWith(`${folder}/`))
      .map(([path, content]) => [path.slice(folder.length + 1), content] as const);
    return { ...parseSkill(text, nameOf(folder)).skill, files: Object.fromEntries(files) };
  });
