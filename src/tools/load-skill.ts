import { z } from 'zod';
import { skillPath } from '../context/saved';
import { pinnedSkills, skillEntry } from '../context/skill-text';
import { defineTool } from '../core/tool';
import { findSkill, partOf } from '../skills/sections';
import { aliasesOf } from './files/aliases';

export const loadSkill = defineTool({
  name: 'load_skill',
  aliases: ['skill', 'use_skill', 'read_skill', 'get_skill'],
  parameterAliases: {
    ...aliasesOf('name', 'skill skill_name id'),
    ...aliasesOf('part', 'section reference path file'),
  },
  description: 'Load a procedure.',
  example: { name: 'weekly-report' },
  parameters: z.object({ name: z.string().min(1), part: z.string().optional() }),
  effect: { kind: 'read' },
  keyArgument: 'name',
  verb: 'Load skill',
  uncapped: true,
  async run(args, { session, page }) {
    const [, name = args.name, suffix] = /^\/?([^/#]+)[/#]?(.*)$/.exec(args.name) ?? [];
    const skill = findSkill(session.agent.skills, name);
    const wanted = args.part || suffix;
    const part = wanted && wanted !== 'SKILL.md' ? partOf(skill, wanted) : undefined;
    if (part?.kind === 'file') {
      return { content: await page({ path: skillPath(skill.name, part.id), text: part.text }) };
    }
    const { entry, outlined } = await skillEntry(session, skill, 'model', part?.id);
    if (outlined) return { content: entry.text };
    if (pinnedSkills(session.log.entries).includes(entry.name)) {
      return { content: `(${entry.name} is already loaded; follow it)`, note: true };
    }
    await session.log.append(entry);
    return { content: `Loaded ${entry.name}.` };
  },
});
