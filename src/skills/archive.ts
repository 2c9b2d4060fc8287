import { checkImportSize } from '../core/limits';
import { extensionOf } from '../core/path';
import type { Skill } from '../core/skill';
import { sum } from '../core/sum';
import { unzipFiles, zipFiles } from '../formats/zip';
import { readSkills, skillFiles } from './folder';

const limits = { maxFiles: 5000, maxBytes: 50_000_000 };

export const zipSkills = (skills: readonly Skill[]) =>
  zipFiles(Object.fromEntries(skills.flatMap((skill) => Object.entries(skillFiles(skill)))));

/** The skills in what the user picked: a folder's files, one zip, or one Markdown file. */
export async function skillsInFiles(picked: readonly File[]) {
  const size = sum(picked, (file) => file.size);
  checkImportSize(picked.length, size, limits);
  let tree: Record<string, Uint8Array> = {};
  for (const file of picked) {
    const data = new Uint8Array(await file.arrayBuffer());
    if (file.webkitRelativePath) tree[file.webkitRelativePath] = data;
    else if (extensionOf(file.name) === 'md') tree['SKILL.md'] = data;
    else tree = unzipFiles(data, limits);
  }
  const found = readSkills(tree);
  if (found.skills.length + found.warnings.length === 0) {
    throw new Error('There is no SKILL.md here. Pick the folder of a skill, or a zip of it.');
  }
  return found;
}
