import { z } from 'zod';
import { defineTool } from '../core/tool';
import { aliasesOf } from './files/aliases';
import { applyChanges, startJob } from './shell/job';

const OUTPUT_ON_FAILURE = 500;

export const bash = defineTool({
  name: 'bash',
  aliases: ['shell', 'sh', 'run_command', 'run_shell', 'terminal', 'exec'],
  parameterAliases: aliasesOf('command', 'cmd script code'),
  description: 'Run bash on the files. Has sql and js; no network.',
  example: { command: 'wc -l *.txt' },
  parameters: z.object({ command: z.string() }),
  effect: { kind: 'write', reversible: true, reach: 'Any file in the workspace' },
  keyArgument: 'command',
  verb: 'Run',
  echo: true,
  async run({ command }, context) {
    const job = await startJob(command, context, context.signal);
    await job.ended;
    context.signal.throwIfAborted();
    const { end = { failure: 'Stopped.' } } = job;
    const output = job.output.replace(/\n$/, '');
    if ('failure' in end) {
      const start = output && `\nIt had printed:\n${output.slice(0, OUTPUT_ON_FAILURE)}`;
      throw new Error(`${end.failure} No file was changed.${start}`);
    }
    const changes = await applyChanges(end, job, context);
    const content = [...changes, output].filter(Boolean).join('\n');
    // grep, diff and test say "no" with a 1, which is an answer and not a failure.
    const complained = /^(bash|[\w-]+): /m.test(output);
    if (end.exitCode > 1 || (end.exitCode === 1 && complained)) {
      throw new Error(`Exit code ${end.exitCode}.${content && `\n${content}`}`);
    }
    if (!content)
      return { content: end.exitCode ? '(No output; exit code 1.)' : '(No output.)', note: true };
    return { content: end.exitCode ? `${content}\n(Exit code 1.)` : content };
  },
});
