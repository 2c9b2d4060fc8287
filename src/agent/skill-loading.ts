import { pinnedSkills, skillEntry } from '../context/skill-text';
import type { ChatLog } from '../core/entry';
import type { Session } from '../core/session';
import type { Skill } from '../core/skill';
import { counted } from '../core/wording';
import { fold } from '../formats/nearest';
import { coverage } from '../formats/relevance';
import { clearMatch } from '../skills/route';
import { sectionsOf } from '../skills/sections';

export const unloadSkill = (log: ChatLog, name: string): Promise<void> =>
  log.append({ type: 'unload', name });

/** The loaded skill of this name, or the sections of it that are loaded. */
export const pinnedParts = (log: ChatLog, name: string): string[] =>
  pinnedSkills(log.entries).filter((loaded) => loaded === name || loaded.startsWith(`${name}#`));

/** The section that a request is plainly about, if one stands out. */
function sectionFor(skill: Skill, request: string): string | undefined {
  const sections = sectionsOf(skill);
  const scoresOn = (field: 'id' | 'text') =>
    coverage(
      request,
      sections.map((section) => fold(section[field])),
    );
  const [titles, texts] = [scoresOn('id'), scoresOn('text')];
  const [best, next] = sections
    .map(({ id }, i) => ({ id, score: (titles[i] ?? 0) + (texts[i] ?? 0) }))
    .sort((a, b) => b.score - a.score);
  return best && best.score > 0.2 && best.score > (next?.score ?? 0) * 1.5 ? best.id : undefined;
}

/** Loads a skill or, if it is too big, the section that the request is about. Says what it did. */
export async function loadSkill(
  session: Session,
  skill: Skill,
  by: 'user' | 'harness',
  { request, section }: { request: string; section?: string },
): Promise<string> {
  let loaded = await skillEntry(session, skill, by, section);
  const fitting = loaded.outlined && sectionFor(skill, request);
  if (fitting) loaded = await skillEntry(session, skill, by, fitting);
  const { entry, tokens, outlined } = loaded;
  await session.log.append(entry);
  if (!outlined) {
    return `Loaded ${entry.name} (${counted(tokens, 'token')}). It stays until you send /unload ${entry.name}.`;
  }
  const offers = sectionsOf(skill).map(({ id }) => `/${skill.name}#${id}`);
  return `${skill.name} is too long for this window. Load one section: ${offers.slice(0, 40).join(', ')}`;
}

/** Small models seldom pick a skill, so the harness loads one that the request clearly asks for. */
export async function routeSkill(session: Session, request: string): Promise<void> {
  const skill = clearMatch(request, session.agent.skills);
  if (!skill || pinnedParts(session.log, skill.name).length > 0) return;
  await loadSkill(session, skill, 'harness', { request });
}
