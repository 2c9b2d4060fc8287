import type { Skill, SkillRecord } from '../core/skill';

/** The user's records lie over the bundled skills, so an update reaches only those they left alone. */
export function libraryOf(bundled: readonly Skill[], records: readonly SkillRecord[]): Skill[] {
  const touched = new Set(records.map(({ name }) => name));
  return [
    ...bundled.filter(({ name }) => !touched.has(name)),
    ...records.flatMap(({ skill }) => skill ?? []),
  ].sort((a, b) => a.name.localeCompare(b.name));
}
