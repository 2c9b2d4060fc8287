import { z } from 'zod';
import { defineTool } from '../core/tool';
import { aliasesOf } from './files/aliases';

const MOST_OPTIONS = 8;

export const askUser = defineTool({
  name: 'ask_user',
  aliases: ['ask', 'question', 'ask_question', 'ask_user_question'],
  parameterAliases: {
    ...aliasesOf('question', 'text prompt message'),
    ...aliasesOf('options', 'choices answers'),
  },
  description: 'Ask the user.',
  example: { question: 'Which year?', options: '2025|2026' },
  parameters: z.object({
    question: z.string().trim().min(1),
    options: z.union([z.string(), z.array(z.coerce.string())]).optional(),
  }),
  // Small models get flat fields right, so a list is accepted but not advertised.
  schema: {
    type: 'object',
    properties: { question: { type: 'string' }, options: { type: 'string' } },
    required: ['question'],
  },
  effect: { kind: 'read' },
  keyArgument: 'question',
  verb: 'Ask',
  echo: true,
  keep: true,
  async run({ question, options: given = [] }, { session, signal }) {
    const listed = typeof given === 'string' ? given.split(/[|\n]/) : given;
    const options = [...new Set(listed.map((option) => option.trim()).filter(Boolean))];
    if (options.length > MOST_OPTIONS) {
      throw new Error(`Offer at most ${MOST_OPTIONS} options. The user can also type an answer.`);
    }
    const answer = await session.user.answer({ question, options }, signal);
    if (answer === undefined) {
      return { content: '(nobody answered; stop, and put the question in your reply)', note: true };
    }
    return {
      content: `The user answered: ${answer}`,
      details: { kind: 'answer', question, answer },
    };
  },
});
