import { messageOf } from '../core/failure';
import { cleanPath, folderOf, joinPath, nameOf } from '../core/path';
import type { Skill } from '../core/skill';
import { formatBytes } from '../core/wording';
import { isClutter } from '../formats/file-kind';
import { decodeText } from '../formats/text';
import { formatSkill, parseSkill } from './parse';

const LARGEST_FILE = 2_000_000;

const isManifest = (path: string) => nameOf(path).toLowerCase() === 'skill.md';

function textOf(data: Uint8Array): string {
  if (data.length > LARGEST_FILE) throw new Error(`It is over ${formatBytes(LARGEST_FILE)}.`);
  return decodeText(data, 'It');
}

/** Every skill in a tree of files. What could not be read is named in `warnings`. */
export function readSkills(tree: Record<string, Uint8Array>): {
  skills: Skill[];
  warnings: string[];
} {
  const files = Object.entries(tree)
    .map(([path, data]) => ({ path: cleanPath(path), data }))
    .filter(({ path }) => !isClutter(path));
  const warnings: string[] = [];
  const byFolder = new Map<string, Skill | undefined>();
  const names = new Set<string>();
  for (const { path, data } of files.filter(({ path }) => isManifest(path))) {
    const folder = folderOf(path);
    byFolder.set(folder, byFolder.get(folder));
    try {
      const parsed = parseSkill(textOf(data), nameOf(folder));
      if (names.has(parsed.skill.name)) throw new Error('Another skill here has the same name.');
      names.add(parsed.skill.name);
      byFolder.set(folder, parsed.skill);
      warnings.push(...parsed.warnings);
    } catch (error) {
      warnings.push(`${path} was skipped. ${messageOf(error)}`);
    }
  }
  for (const { path, data } of files.filter(({ path }) => !isManifest(path))) {
    let folder = folderOf(path);
    while (folder && !byFolder.has(folder)) folder = folderOf(folder);
    const skill = byFolder.get(folder);
    if (!skill) continue;
    try {
      skill.files[folder ? path.slice(folder.length + 1) : path] = textOf(data);
    } catch (error) {
      warnings.push(`${path} was left out. ${messageOf(error)}`);
    }
  }
  return { skills: [...byFolder.values()].filter((skill) => skill !== undefined), warnings };
}

/** A skill as the folder that other clients read. */
export function skillFiles(skill: Skill): Record<string, Uint8Array> {
  const encoder = new TextEncoder();
  return Object.fromEntries(
    Object.entries({ ...skill.files, 'SKILL.md': formatSkill(skill) }).map(([path, text]) => [
      joinPath(skill.name, path),
      encoder.encode(text),
    ]),
  );
}
