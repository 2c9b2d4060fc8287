import type { ExitReason } from '../core/entry';
import { messageOf } from '../core/failure';
import type { Session } from '../core/session';
import { work, type Ending } from './loop';
import { isInterrupted, settleUnknown } from './pending';
import { prepareTurn, type TurnOptions } from './prepare';

/** Answers one message. All that happens is appended to the session's log, up to an `end` entry. */
export async function runTurn(
  session: Session,
  text: string,
  signal: AbortSignal,
  options: TurnOptions = {},
): Promise<ExitReason> {
  await settleUnknown(session.log);
  if (isInterrupted(session.log.entries))
    await session.log.append({ type: 'end', reason: 'interrupted' });
  return close(session, signal, async () => {
    await prepareTurn(session, text, options, signal);
    return work(session, signal);
  });
}

/** Goes on with the last turn, after a reload, a Stop or a failure of the model. */
export async function resumeTurn(session: Session, signal: AbortSignal): Promise<ExitReason> {
  await settleUnknown(session.log);
  return close(session, signal, () => work(session, signal));
}

async function close(session: Session, signal: AbortSignal, turn: () => Promise<Ending>) {
  const ending = await turn().catch((error: unknown): Ending =>
    signal.aborted ? { reason: 'stopped' } : { reason: 'model_failed', notice: messageOf(error) },
  );
  await session.log.append({ type: 'end', ...ending });
  return ending.reason;
}
