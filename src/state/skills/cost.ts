import { noModel } from '../../agent/no-model';
import { budgetFor } from '../../context/budget';
import { skillText } from '../../context/skill-text';
import type { Model } from '../../core/model';
import type { Skill } from '../../core/skill';
import { sectionsOf } from '../../skills/sections';

export interface SkillCost {
  tokens: number;
  exact: boolean;
  /** The most that one skill may take of the window. */
  room: number;
  sections: string[];
}

/** Without a loaded model's own tokenizer, the count is an estimate that errs high. */
export async function costOf(
  skill: Skill,
  loaded: Model | undefined,
  window = 4096,
): Promise<SkillCost> {
  const model = loaded ?? noModel(window, '');
  return {
    tokens: await model.count(skillText(skill, { tools: [] })),
    exact: loaded !== undefined && loaded.family !== 'openai',
    room: budgetFor(model.window, { compact: {} }).skill,
    sections: sectionsOf(skill).map(({ id }) => id),
  };
}
