import type { SkillRecord } from '../core/skill';
import { SkillsState } from '../state/skills/skills.svelte';
import { collection, type Database } from '../storage/database';

export function createSkills(database: Database): SkillsState {
  const skills = new SkillsState(
    collection<SkillRecord>(database, 'skills'),
    import('../skills/bundled').then(({ bundledSkills }) => bundledSkills),
  );
  addEventListener('focus', () => void skills.refresh());
  return skills;
}
