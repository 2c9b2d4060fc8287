import { agentSchema } from '../../core/agent';

export const coderAgent = agentSchema.parse({
  name: 'coder',
  description: 'Writes and runs code in a shell over your files, with no network.',
  system_prompt:
    "You work on the user's code with a shell. It has the usual text commands, js for JavaScript " +
    'and no network. Make the smallest change, check it, and report the result briefly.',
  tools: ['bash', 'read_file', 'edit_file', 'write_file', 'grep'],
  limits: { steps: 30 },
});
