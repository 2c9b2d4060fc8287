import { messageOf } from '../../core/failure';
import type { Change, FileInfo, Operation } from '../../core/files';
import type { ShellOutcome } from '../../core/sandbox';
import type { ToolContext } from '../../core/tool';
import { some } from '../../core/wording';

/** A shell command, from its start until its changes have been made or given up. */
export interface Job {
  command: string;
  output: string;
  /** Undefined while it runs. */
  end?: ShellOutcome | { failure: string };
  ended: Promise<unknown>;
  /** The files as they were when it began. */
  before: readonly FileInfo[];
}

export async function startJob(
  command: string,
  { files, session }: ToolContext,
  signal: AbortSignal,
  background = false,
): Promise<Job> {
  const before = await files.list();
  const timeoutMs = session.agent.definition.limits.shell_seconds * 1000;
  const onOutput = (text: string) => (job.output += text);
  const view = {
    list: async () => before,
    stat: (path: string) => files.stat(path),
    read: (path: string) => files.read(path),
  };
  const ended = session.sandbox
    .shell({ command, files: view, timeoutMs, background, onOutput }, signal)
    .then(
      (outcome) => (job.end = outcome),
      (error: unknown) => (job.end = { failure: messageOf(error) }),
    );
  const job: Job = { command, output: '', before, ended };
  return job;
}

/** A command works on the files as it found them, so it must not replace what someone changed since. */
async function checkUnchanged(
  operations: Operation[],
  before: readonly FileInfo[],
  { files }: ToolContext,
) {
  const replaced = new Set(
    operations
      .filter(({ kind }) => kind === 'overwrite' || kind === 'delete')
      .map(({ path }) => path),
  );
  if (replaced.size === 0) return;
  const versions = new Map(before.map(({ path, version }) => [path, version]));
  const affected = (path: string) =>
    path.split('/').some((_, at, parts) => replaced.has(parts.slice(0, at + 1).join('/')));
  const changed = (await files.list()).find(
    ({ kind, path, version }) =>
      kind === 'file' && versions.get(path) !== version && affected(path),
  );
  if (changed)
    throw new Error(
      `${changed.path} changed while the command ran, so nothing was written. Run it again.`,
    );
}

function describeChanges(changes: Change[]): string[] {
  return (['created', 'edited', 'moved', 'deleted'] as const).flatMap((kind) => {
    const names = changes
      .filter((change) => change.kind === kind)
      .map(({ path, from }) => (from ? `${from} to ${path}` : path));
    return names.length > 0
      ? [`${kind.charAt(0).toUpperCase()}${kind.slice(1)} ${some(names)}`]
      : [];
  });
}

/** Makes a finished job's changes, under the rules and approvals of any other, and says what they were. */
export async function applyChanges(
  { operations }: ShellOutcome,
  job: Job,
  context: ToolContext,
): Promise<string[]> {
  // Taken out first: changes that were refused are not offered again.
  const pending = operations.splice(0);
  if (pending.length === 0) return [];
  await checkUnchanged(pending, job.before, context);
  return describeChanges(await context.change(pending));
}
