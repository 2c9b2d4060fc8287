import { entriesOf, lastReply, type ExitReason } from '../core/entry';
import { messageOf } from '../core/failure';
import type { Session } from '../core/session';
import { confine, secretsOf } from './control/confine';
import { dispatchOwn } from './calls/dispatch';
import { callExitTool } from './control/exit-tool';
import { consultHooks, runHooks } from './control/hooks';
import { againstClock, chatLimit, OutOfTime } from './control/limits';
import { audit } from './control/lineage';
import { work, type Ending } from './loop';
import { isInterrupted, settleUnknown } from './calls/pending';
import { logUser, prepareTurn, type TurnOptions } from './prepare';
import { redactText } from './control/secrets';
import { RESUMED } from './control/spending';

const MOST_SEND_BACKS = 2;

/** Answers one message. All that happens is appended to the session's log, up to an `end` entry. */
export async function runTurn(
  unconfined: Session,
  message: string,
  signal: AbortSignal,
  options: TurnOptions = {},
): Promise<ExitReason> {
  const session = await afterLastTurn(unconfined);
  // Here as well as in the log, since a long message is saved as a file.
  const text = redactText(message, secretsOf(session));
  return close(session, signal, async (signal) => {
    const opening = await startHooks(session, signal);
    const { decisions, denial } = await consultHooks(
      session,
      { event: 'prompt', input: { text } },
      signal,
    );
    if (denial) {
      // The audit trail keeps the message for the user, and never enters a prompt.
      await logUser(session, '(A hook blocked this message.)', options);
      const blocked = { by: 'prompt hook', subject: text, outcome: 'blocked' };
      await audit(session, ...opening, ...decisions, blocked);
      return { reason: 'blocked', notice: `A hook blocked this message. ${denial}` };
    }
    const ended = await prepareTurn(session, text, options, signal).finally(() =>
      audit(session, ...opening, ...decisions),
    );
    return ended ?? work(session, signal);
  });
}

/** Goes on with the last turn, after a reload, a Stop or a failure of the model. */
export async function resumeTurn(unconfined: Session, signal: AbortSignal): Promise<ExitReason> {
  const session = confine(unconfined);
  await settleUnknown(session.log);
  // Marks where the clock starts again.
  if (session.agent.definition.limits.seconds) await audit(session, RESUMED);
  return close(session, signal, (signal) => work(session, signal));
}

/** A turn of one call that the user wrote. It passes the same rules, hooks and limits, and needs no model. */
export async function runToolByHand(
  unconfined: Session,
  name: string,
  args: Record<string, unknown>,
  signal: AbortSignal,
  options: TurnOptions = {},
): Promise<ExitReason> {
  const { agent } = unconfined;
  const standby = [...(agent.standby ?? []), ...(agent.unselected ?? [])];
  const session = await afterLastTurn({ ...unconfined, agent: { ...agent, standby } });
  const turn = async (signal: AbortSignal): Promise<Ending> => {
    const opening = await startHooks(session, signal);
    await logUser(session, `/tool ${name} ${JSON.stringify(args)}`, options);
    await audit(session, ...opening);
    await dispatchOwn(session, { name, args }, signal);
    signal.throwIfAborted();
    return chatLimit(session) ?? { reason: 'answered' };
  };
  return close(session, signal, turn, 0);
}

/** Runs the `chat_end` hooks, unless nothing was said since they last ran. */
export async function endChat(session: Session): Promise<void> {
  const last = session.log.entries.findLast(
    (entry) => entry.type === 'user' || (entry.type === 'audit' && entry.subject === 'chat_end'),
  );
  if (last?.type !== 'user') return;
  const input = { turns: entriesOf(session.log.entries, 'user').length };
  await runHooks(confine(session), { event: 'chat_end', input }, new AbortController().signal);
}

async function afterLastTurn(session: Session): Promise<Session> {
  await settleUnknown(session.log);
  if (isInterrupted(session.log.entries))
    await session.log.append({ type: 'end', reason: 'interrupted' });
  return confine(session);
}

async function startHooks(session: Session, signal: AbortSignal) {
  if (session.log.entries.some(({ type }) => type === 'user')) return [];
  return (await consultHooks(session, { event: 'chat_start' }, signal)).decisions;
}

function endingAfter(error: unknown, signal: AbortSignal): Ending {
  if (signal.reason instanceof OutOfTime) return signal.reason.ending;
  return signal.aborted
    ? { reason: 'stopped' }
    : { reason: 'model_failed', notice: messageOf(error) };
}

async function close(
  session: Session,
  outer: AbortSignal,
  turn: (signal: AbortSignal) => Promise<Ending>,
  sendBacks = MOST_SEND_BACKS,
): Promise<ExitReason> {
  const reached = await againstClock(session, outer, (signal) =>
    turn(signal).catch((error: unknown) => endingAfter(error, signal)),
  );
  const ending = outer.aborted ? reached : await callExitTool(session, reached, outer);
  const input = { reason: ending.reason, reply: lastReply(session.log.entries) };
  // A turn that the user stopped is still reported to the hooks.
  const signal = outer.aborted ? new AbortController().signal : outer;
  const denial = await runHooks(session, { event: 'stop', input }, signal).catch(() => undefined);
  if (denial && ending.reason === 'answered' && !outer.aborted) {
    if (sendBacks > 0) {
      await session.log.append({ type: 'nudge', text: denial });
      return close(session, outer, (signal) => work(session, signal), sendBacks - 1);
    }
    ending.notice = `A hook did not accept this answer. ${denial}`;
  }
  await session.log.append({ type: 'end', ...ending });
  return ending.reason;
}
