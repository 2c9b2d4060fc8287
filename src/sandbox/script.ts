import type { ScriptOutcome } from '../core/sandbox';
import type { ScriptJob, Source } from './protocol';
import { evaluate } from './quickjs';

async function openFiles({ access }: ScriptJob, source: Source) {
  if (!access) return undefined;
  const [{ Draft }, { scriptFiles }] = await Promise.all([
    import('./draft'),
    import('./script-files'),
  ]);
  const draft = new Draft(source, await source.list());
  return { draft, answer: scriptFiles(draft, access) };
}

const noAccess = () => Promise.reject(new Error('This script has no file access.'));

export async function runScript(
  job: ScriptJob,
  source: Source,
  onStart: () => void,
): Promise<ScriptOutcome> {
  const files = await openFiles(job, source);
  const logs: string[] = [];
  const value = await evaluate({
    source: job.source,
    values: { input: job.input, vars: job.vars },
    files: files?.answer ?? noAccess,
    log: (line) => logs.push(line),
    onStart,
  });
  return { value, logs, operations: (await files?.draft.operations()) ?? [] };
}
