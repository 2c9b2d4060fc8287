import type { ChatLog, Entry } from '../../core/entry';
import type { Call } from '../../core/model';

/** The calls of the last reply that have no result, and whether the first of them had begun to run. */
export function pendingCalls(entries: readonly Entry[]): { calls: Call[]; started: boolean } {
  const index = entries.findLastIndex(({ type }) => type === 'assistant' || type === 'user');
  const reply = entries[index];
  if (reply?.type !== 'assistant') return { calls: [], started: false };
  const since = entries.slice(index).filter(({ type }) => type === 'result' || type === 'started');
  const answered = since.filter(({ type }) => type === 'result').length;
  return { calls: reply.calls.slice(answered), started: since.at(-1)?.type === 'started' };
}

/** True if the last turn never ended, as after a crash or a reload. */
export const isInterrupted = (entries: readonly Entry[]): boolean =>
  entries.findLast(({ type }) => type === 'user' || type === 'end')?.type === 'user';

const CRASHED =
  'Error: the app closed during this call, so its outcome is unknown. Check before going on.';

export const isCrashResult = (entry: Entry): boolean =>
  entry.type === 'result' && entry.content === CRASHED;

/** Records that a call cut short by a crash may or may not have taken effect, so that it never runs again. */
export async function settleUnknown(log: ChatLog): Promise<void> {
  const { calls, started } = pendingCalls(log.entries);
  const [call] = calls;
  if (!call || !started) return;
  await log.append({
    type: 'result',
    tool: call.name,
    args: call.args,
    status: 'unknown',
    content: CRASHED,
  });
}
