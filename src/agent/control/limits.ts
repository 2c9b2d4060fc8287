import { currentTurn, entriesOf } from '../../core/entry';
import type { Session } from '../../core/session';
import { counted } from '../../core/wording';
import { lineage } from './lineage';
import type { Ending } from '../loop';
import { spent, workedMs } from './spending';

const reached = (reason: Ending['reason'], amount: string): Ending => ({
  reason,
  notice: `This chat reached its limit of ${amount}.`,
});

const timeLimit = (seconds: number) => reached('time_limit', counted(seconds, 'second'));

/** The limit on the whole chat that this session has reached, leaving aside those of its callers. */
export function ownLimit(session: Session): Ending | undefined {
  const { tool_calls: calls, tokens, seconds } = session.agent.definition.limits;
  if (seconds && workedMs(session) >= seconds * 1000) return timeLimit(seconds);
  if (!calls && !tokens) return undefined;
  const used = spent(session);
  if (calls && used.calls.length >= calls)
    return reached('call_limit', counted(calls, 'tool call'));
  if (tokens && used.tokens >= tokens) return reached('token_limit', counted(tokens, 'token'));
  return undefined;
}

/** The limit that forbids another call, if one does. */
export const chatLimit = (session: Session): Ending | undefined =>
  lineage(session).map(ownLimit).find(Boolean);

/** The limit that forbids another step, if one does. */
export function limitReached(session: Session): Ending | undefined {
  const limit = chatLimit(session);
  if (limit) return limit;
  const { steps } = session.agent.definition.limits;
  if (entriesOf(currentTurn(session.log.entries), 'assistant').length < steps) return undefined;
  return { reason: 'too_many_steps', notice: `Stopped after ${steps} steps without finishing.` };
}

export class OutOfTime extends Error {
  readonly ending: Ending;

  constructor(seconds: number) {
    super(timeLimit(seconds).notice);
    this.ending = timeLimit(seconds);
  }
}

/** Runs `work` under a signal that also aborts, with `OutOfTime`, in the middle of a reply or a call. */
export async function againstClock<Result>(
  session: Session,
  signal: AbortSignal,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const { seconds } = session.agent.definition.limits;
  if (!seconds) return work(signal);
  const clock = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;
  const left = () => seconds * 1000 - workedMs(session);
  const watch = () => {
    const check = () => (left() > 0 ? watch() : clock.abort(new OutOfTime(seconds)));
    timer = setTimeout(check, Math.max(left(), 20));
  };
  watch();
  try {
    return await work(AbortSignal.any([signal, clock.signal]));
  } finally {
    clearTimeout(timer);
  }
}
