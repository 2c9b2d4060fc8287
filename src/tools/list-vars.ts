import { z } from 'zod';
import { defineTool } from '../core/tool';

export const listVars = defineTool({
  name: 'list_vars',
  aliases: ['list_variables', 'vars'],
  description: 'List the values that read_var can give.',
  example: {},
  parameters: z.object({}),
  effect: { kind: 'read', reach: "Names the agent's vars" },
  verb: 'List vars',
  uncapped: true,
  run(_, { session }) {
    const lines = (session.agent.vars ?? []).map(({ name, description, secret }) =>
      [`${name}${secret ? ' (secret: only tools get it)' : ''}`, description]
        .filter(Boolean)
        .join(': '),
    );
    return lines.length > 0 ? { content: lines.join('\n') } : { content: '(no vars)', note: true };
  },
});
