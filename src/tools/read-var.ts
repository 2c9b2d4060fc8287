import { z } from 'zod';
import { defineTool } from '../core/tool';

export const readVar = defineTool({
  name: 'read_var',
  aliases: ['get_var', 'read_variable'],
  parameterAliases: { var: 'name', variable: 'name', key: 'name' },
  description: 'Get the current value of a var.',
  example: { name: 'today' },
  parameters: z.object({ name: z.string() }),
  effect: { kind: 'read', reach: 'Shows any var that is not secret' },
  keyArgument: 'name',
  verb: 'Read var',
  echo: true,
  uncapped: true,
  async run({ name }, { session, signal }) {
    const { vars = [] } = session.agent;
    const variable =
      vars.find((other) => other.name === name) ??
      vars.find((other) => other.name.toLowerCase() === name.trim().toLowerCase());
    if (!variable) {
      const names = vars.filter(({ secret }) => !secret).map((other) => other.name);
      const fix = names.length > 0 ? `Use one of: ${names.join(', ')}` : 'There are none to read';
      throw new Error(`There is no var ${name}. ${fix}.`);
    }
    if (variable.secret) {
      throw new Error(`${variable.name} is secret. The tools that need it already have it.`);
    }
    const content = await variable.read(session, signal);
    return content ? { content } : { content: `(${variable.name} is empty)`, note: true };
  },
});
