import type { Agent } from '../core/agent';
import type { Entry, EntryBody } from '../core/entry';
import type { Model } from '../core/model';
import type { Skill } from '../core/skill';
import { sum } from '../core/sum';
import { counted } from '../core/wording';
import { partOf, sectionsOf } from '../skills/sections';
import { budgetFor } from './budget';
import type { Stub } from './clearing';
import { abridge, clip, fits } from './clip';
import { measure, type Measured } from './meter';
import { amendments } from './project';
import { savedPath, skillPath, toolName } from './saved';

interface Setting {
  log: { readonly entries: readonly Entry[] };
  agent: Agent;
  model: Model;
}

type SkillEntry = Extract<EntryBody, { type: 'skill' }>;

/** Left for a message's framing, so that a skill within its share is never found over it. */
const FRAMING = 16;

/** The skills that the user or the model loaded and did not unload. A section is `skill#section`. */
export const pinnedSkills = (entries: readonly Entry[]): string[] =>
  [...amendments(entries).loaded].flatMap((index) => {
    const entry = entries[index];
    return entry?.type === 'skill' && entry.by !== 'harness' ? [entry.name] : [];
  });

/** The call that reads one of a skill's parts, in the agent's own tools. */
function partCall(agent: Pick<Agent, 'tools'>, name: string, part: string): string | undefined {
  const [loader, reader] = [toolName(agent, 'load_skill'), toolName(agent, 'read_file')];
  if (loader) return `${loader} name="${name}" part="${part}"`;
  return reader && `${reader} path="${skillPath(name, part)}"`;
}

/** A whole skill as the model is shown it. */
export function skillText(skill: Skill, agent: Pick<Agent, 'tools'>): string {
  const references = Object.keys(skill.files).filter((path) => path.startsWith('references/'));
  const call = references[0] && partCall(agent, skill.name, references[0]);
  const others = references.slice(1, 12).join(', ');
  const footer = call ? `\n\nOnly if needed: ${call}${others && ` (or ${others})`}` : '';
  return `Follow the skill ${skill.name}:\n${skill.body}${footer}`;
}

async function outline(skill: Skill, { agent, model }: Setting, tokens: number): Promise<string> {
  const ids = sectionsOf(skill).map(({ id }) => id);
  const call = partCall(agent, skill.name, ids[0] ?? '');
  const how = call ? `Get the one that you need, as in: ${call}` : 'Ask the user to load one.';
  const list = await clip(ids.join(', '), Math.floor(tokens / 2), model);
  return `The skill ${skill.name} is too long to load whole. Its sections: ${list}. ${how}`;
}

/**
 * The entry that loads a skill or one section of it. A skill too big for its share of the window comes
 * as a list of its sections. Throws if the skills already loaded leave no room.
 */
export async function skillEntry(
  setting: Setting,
  skill: Skill,
  by: SkillEntry['by'],
  section?: string,
): Promise<{ entry: SkillEntry; tokens: number; outlined: boolean }> {
  const { log, agent, model } = setting;
  const budget = budgetFor(model.window, agent.definition);
  const room = budget.skill - FRAMING;
  const part = section === undefined ? undefined : partOf(skill, section);
  const name = part ? `${skill.name}#${part.id}` : skill.name;
  let text = part ? `Follow the skill ${name}:\n${part.text}` : skillText(skill, agent);
  const outlined = !part && !(await fits(text, room, model)) && sectionsOf(skill).length > 1;
  if (outlined) text = await outline(skill, setting, room);
  // The entry keeps only what fits, so the rest is read from the skill, whose text lacks our first line.
  else if (!(await fits(text, room, model))) {
    const rest = { reader: toolName(agent, 'read_file'), path: skillPath(skill.name, part?.id) };
    const heading = `Follow the skill ${name}:\n`;
    const left = room - (await model.count(heading));
    text = heading + (await abridge(part?.text ?? skill.body, left, model, rest));
  }
  const tokens = await model.count(text);

  const pinned = pinnedSkills(log.entries).filter((other) => other !== name);
  if (by !== 'harness' && pinned.length > 0) {
    const { meter } = await measure(log.entries, agent, model);
    const taken = sum(meter.skills, (it) => (pinned.includes(it.name) ? it.tokens : 0));
    if (taken + tokens + FRAMING > budget.skills) {
      throw new Error(
        `${name} needs ${counted(tokens, 'token')}, and loaded skills already take ${taken} of their ${budget.skills}. The user can make room with /unload ${pinned[0]}.`,
      );
    }
  }
  return { entry: { type: 'skill', name, text, by }, tokens, outlined };
}

/** After a move to a smaller window: stubs for the oldest loaded skills that no longer fit their share. */
export async function oversizeSkills(setting: Setting, measured: Measured): Promise<Stub[]> {
  const { log, agent } = setting;
  const stubs: Stub[] = [];
  const { stubs: cut } = amendments(log.entries);
  let left = measured.budget.skills;
  for (const [i, { entry: index }] of [...measured.sources.entries()].reverse()) {
    const entry = log.entries[index];
    if (entry?.type !== 'skill' || entry.by === 'harness') continue;
    const tokens = measured.tokens[i] ?? 0;
    if (tokens <= Math.min(left, measured.budget.skill)) {
      left -= tokens;
      continue;
    }
    const skill = agent.skills.find(({ name }) => name === entry.name);
    const reader = toolName(agent, 'read_file');
    const way = reader ? ` Read it with ${reader} path="${savedPath(index)}"` : '';
    const text =
      skill && sectionsOf(skill).length > 1
        ? await outline(skill, setting, measured.budget.recall)
        : `[The skill ${entry.name} is too long for this window.${way}]`;
    if (cut.get(index) !== text) stubs.push({ entry: index, text });
  }
  return stubs;
}
