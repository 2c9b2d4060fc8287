import { agentSchema } from '../../core/agent';

export const filesAgent = agentSchema.parse({
  name: 'files',
  description: 'Finds, reads, totals, edits and organises your files.',
  system_prompt:
    "You work on the user's files with tools. Answer briefly, from what the files say.",
  tools: [
    'read_file',
    'search',
    'sql',
    'edit_file',
    'write_file',
    'move_file',
    'copy_file',
    'delete_file',
    'merge_files',
    'glob',
    'grep',
    'list_dir',
  ],
  skills: ['*'],
  skill_tools: false,
  standby_tools: ['summarize', 'for_each'],
});
