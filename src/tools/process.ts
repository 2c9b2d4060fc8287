import { z } from 'zod';
import type { Entry } from '../core/entry';
import { defineTool, type ToolContext } from '../core/tool';
import { unlessAborted } from '../core/unless-aborted';
import { excerpt } from '../core/wording';
import { aliasesOf } from './files/aliases';
import { applyChanges, startJob, type Job } from './shell/job';

const MOST_RUNNING = 4;
/** A short job is answered in the call that starts it, and a reader need not ask again and again. */
const WAIT_MS = { start: 1500, read: 5000 };

interface Process {
  id: number;
  job: Job;
  controller: AbortController;
  /** How much of the output has been shown. */
  cursor: number;
}

const byChat = new WeakMap<readonly Entry[], Process[]>();

function stateOf({ job: { end }, controller }: Process): string {
  if (!end) return 'is running';
  if ('failure' in end)
    return controller.signal.aborted
      ? 'was stopped and changed nothing'
      : `failed and changed nothing. ${end.failure}`;
  return `ended with exit code ${end.exitCode}${end.operations.length > 0 ? '; read it to make its changes' : ''}`;
}

async function waitFor({ ended }: Job, ms: number, signal: AbortSignal) {
  let timer;
  const timeUp = new Promise((resolve) => (timer = setTimeout(resolve, ms)));
  try {
    await unlessAborted(Promise.race([ended, timeUp]), signal);
  } finally {
    clearTimeout(timer);
  }
}

async function report(entry: Process, cursor: number, context: ToolContext) {
  const { id, job } = entry;
  const changes =
    job.end && 'operations' in job.end ? await applyChanges(job.end, job, context) : [];
  const { definition } = context.session.agent;
  // Well within a result's share even if every character is a token, so the cursor is never cut off.
  const size = Math.min(
    context.session.model.window / 10,
    (definition.max_output_bytes ?? Infinity) / 4,
  );
  let page = job.output.slice(cursor, cursor + size);
  const more = cursor + page.length < job.output.length;
  if (more)
    page = page.includes('\n')
      ? page.slice(0, page.lastIndexOf('\n') + 1)
      : page.replace(/[\ud800-\udbff]$/, '');
  entry.cursor = Math.min(cursor + page.length, job.output.length);
  const next =
    more || !job.end ? `(Continue with action="read" id=${id} cursor=${entry.cursor})` : '';
  return {
    content: [`Job ${id} ${stateOf(entry)}`, ...changes, page.replace(/\n$/, ''), next]
      .filter(Boolean)
      .join('\n'),
  };
}

export const processTool = defineTool({
  name: 'process',
  aliases: ['job', 'jobs', 'background'],
  parameterAliases: {
    ...aliasesOf('command', 'cmd'),
    ...aliasesOf('id', 'job job_id pid'),
    offset: 'cursor',
  },
  description: 'Run bash in the background.',
  example: { action: 'start', command: 'sort big.txt > sorted.txt' },
  parameters: z.object({
    action: z.enum(['start', 'list', 'read', 'stop']),
    command: z.string().optional(),
    id: z.int().optional(),
    cursor: z.int().min(0).optional(),
  }),
  effect: { kind: 'write', reversible: true, reach: 'Any file in the workspace' },
  keyArgument: 'command',
  verb: 'Job',
  echo: true,
  async run({ action, command, id, cursor }, context) {
    const { entries } = context.session.log;
    const all = byChat.get(entries) ?? [];
    byChat.set(entries, all);
    const list = () =>
      all
        .map((each) => `Job ${each.id} (${excerpt(each.job.command, 50)}) ${stateOf(each)}`)
        .join('\n');
    if (action === 'list')
      return all.length > 0 ? { content: list() } : { content: '(No jobs.)', note: true };

    if (action === 'start') {
      if (!command?.trim()) throw new Error('action="start" needs a command.');
      if (all.filter(({ job }) => !job.end).length >= MOST_RUNNING) {
        throw new Error(
          `${MOST_RUNNING} jobs are running, which is the limit. Stop one, or read it until it ends.`,
        );
      }
      const controller = new AbortController();
      const job = await startJob(command, context, controller.signal, true);
      const entry = { id: all.length + 1, job, controller, cursor: 0 };
      all.push(entry);
      await waitFor(job, WAIT_MS.start, context.signal);
      return report(entry, 0, context);
    }

    const entry =
      id === undefined && all.length === 1 ? all[0] : all.find((each) => each.id === id);
    if (!entry && all.length === 0)
      throw new Error('There are no jobs. Begin one with action="start".');
    if (!entry) throw new Error(`Give the id of a job:\n${list()}`);
    if (action === 'stop') {
      if (!entry.job.end) entry.controller.abort();
      await entry.job.ended;
      return { content: `Job ${entry.id} ${stateOf(entry)}` };
    }
    const from = cursor ?? entry.cursor;
    if (from >= entry.job.output.length) await waitFor(entry.job, WAIT_MS.read, context.signal);
    return report(entry, from, context);
  },
});
