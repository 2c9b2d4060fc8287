import { agentSchema } from '../../core/agent';

export const reviewerAgent = agentSchema.parse({
  name: 'reviewer',
  description: 'Reads and comments on your files. It cannot change them.',
  system_prompt:
    "You review the user's files and cannot change them. Read before you judge. " +
    'List each problem with its file, the words at fault and a fix. If you find none, say so.',
  tools: ['read_file', 'search', 'grep', 'glob', 'list_dir'],
  rules: [{ action: 'deny', effect: 'write', reason: 'A review changes nothing. Suggest it.' }],
  // A review is neither a question nor a change, which are the requests that side questions sort.
  aids: { decisions: false },
});
