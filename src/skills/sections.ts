import type { Skill } from '../core/skill';
import { nearest } from '../formats/nearest';
import { slug } from './name';

export interface Section {
  id: string;
  text: string;
}

/** Where each heading outside a code fence starts. */
function headingsOf(body: string) {
  const headings: { at: number; level: number; title: string }[] = [];
  let fence: string | undefined;
  for (const line of body.matchAll(/^(?: {0,3}(`{3,}|~{3,})|(#{1,6}) (.*))/gm)) {
    const [, marks, hashes = '', title = ''] = line;
    if (marks) fence = !fence ? marks : marks.startsWith(fence) ? undefined : fence;
    else if (!fence) headings.push({ at: line.index, level: hashes.length, title });
  }
  return headings;
}

/** The body, cut at the highest level of heading that it uses more than once. */
export function sectionsOf({ body }: Pick<Skill, 'body'>): Section[] {
  const headings = headingsOf(body);
  const upTo = (depth: number) => headings.filter(({ level }) => level <= depth);
  const cuts = upTo([1, 2, 3, 4, 5, 6].find((depth) => upTo(depth).length > 1) ?? 6);
  if (cuts[0]?.at !== 0) cuts.unshift({ at: 0, level: 0, title: 'start' });
  const seen = new Map<string, number>();
  return cuts.map(({ at, title }, i) => {
    const id = slug(title) || 'section';
    const repeats = seen.get(id) ?? 0;
    seen.set(id, repeats + 1);
    // No slug holds two hyphens in a row, so a numbered id is never another section's.
    return {
      id: repeats ? `${id}--${repeats + 1}` : id,
      text: body.slice(at, cuts[i + 1]?.at).trim(),
    };
  });
}

/** Throws an error that holds the nearest names. */
export function findSkill(skills: readonly Skill[], name: string): Skill {
  const skill = skills.find((skill) => skill.name === slug(name));
  if (skill) return skill;
  const names = skills.map((skill) => skill.name);
  const near = nearest(name, names);
  const choices = (near.length > 0 ? near : names.slice(0, 12)).join(', ');
  throw new Error(`There is no skill ${name}.${choices && ` Use one of: ${choices}.`}`);
}

/** One of a skill's files or sections. Throws an error that names those there are. */
export function partOf(skill: Skill, part: string): Section & { kind: 'file' | 'section' } {
  const wanted = part.replace(/^[./#]+/, '');
  const file = Object.entries(skill.files).find(
    ([path]) => path === part || path === wanted || path === `references/${wanted}`,
  );
  if (file) return { kind: 'file', id: file[0], text: file[1] };
  const sections = sectionsOf(skill);
  const section = sections.find(({ id }) => id === wanted || id === slug(wanted));
  if (section) return { kind: 'section', ...section };
  const parts = [...Object.keys(skill.files), ...sections.map(({ id }) => id)];
  throw new Error(`${skill.name} has no part ${part}. It has: ${parts.slice(0, 20).join(', ')}.`);
}
