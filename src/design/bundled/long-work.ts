import { agentSchema } from '../../core/agent';

export const longWorkAgent = agentSchema.parse({
  name: 'long-work',
  description: 'Takes on jobs too big for one window: long documents, many files, many steps.',
  system_prompt:
    "You do big jobs on the user's files with tools. Plan with todo. Answer briefly, from the results.",
  tools: [
    'summarize',
    'for_each',
    'delegate',
    'todo',
    'ask_user',
    'read_file',
    'search',
    'write_file',
  ],
  // Out of the prompt, but the agents that it delegates to may use them.
  standby_tools: ['sql', 'edit_file', 'move_file', 'copy_file', 'delete_file'],
  skills: ['*'],
  limits: { steps: 60 },
});
