import { z } from 'zod';
import { defineTool } from '../core/tool';

export const listSkills = defineTool({
  name: 'list_skills',
  aliases: ['skills', 'get_skills'],
  description: 'List procedures you can load.',
  example: {},
  parameters: z.object({}),
  effect: { kind: 'read' },
  verb: 'List skills',
  uncapped: true,
  run(_, { session }) {
    const lines = session.agent.skills.map(({ name, description }) => `${name}: ${description}`);
    return lines.length > 0
      ? { content: lines.join('\n') }
      : { content: '(no skills)', note: true };
  },
});
