import { z } from 'zod';
import { defineTool } from '../core/tool';
import { aliasesOf } from './files/aliases';
import { hire } from './long-work/delegation';

export const delegate = defineTool({
  name: 'delegate',
  aliases: ['task', 'subagent', 'run_agent'],
  parameterAliases: {
    ...aliasesOf('task', 'prompt request instructions description'),
    ...aliasesOf('agent', 'name agent_name subagent_type'),
  },
  description: 'Have a helper do one task. It sees only the task.',
  example: { task: 'Fix the date in trip.md' },
  parameters: z.object({ task: z.string().trim().min(1), agent: z.string().optional() }),
  effect: { kind: 'read', reach: 'What this agent itself may do' },
  keyArgument: 'task',
  verb: 'Delegate',
  echo: true,
  async run({ task, agent: named }, context) {
    const agent = named || 'files';
    const { steps } = context.session.agent.definition.limits;
    const run = await hire(agent, context);
    let step = 0;
    const { reason, answer, entries } = await run(task, (tool) =>
      context.progress(++step, Math.max(step, steps), `${agent}: ${tool}`),
    );
    context.signal.throwIfAborted();
    const details = { kind: 'delegate', agent, reason, entries };
    if (reason === 'answered') return { content: answer || '(no answer)', details };
    const why = reason.replaceAll('_', ' ');
    return { content: `(${agent} did not finish: ${why}) ${answer}`, note: true, details };
  },
});
