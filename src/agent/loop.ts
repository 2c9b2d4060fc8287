import { resolveAids } from '../core/aids';
import { currentTurn, entriesOf, succeeded, type ExitReason } from '../core/entry';
import type { Call } from '../core/model';
import type { Session } from '../core/session';
import { excerpt } from '../core/wording';
import { brief } from './briefing/brief';
import { review } from './review';
import { dispatch } from './calls/dispatch';
import { isGuided, leadTurn } from './guide/lead';
import { hasOwnTools, respondWithOwnTools } from './guide/own-tools';
import { limitReached } from './control/limits';
import { makeRoom } from './make-room';
import { pendingCalls } from './calls/pending';
import { earlierResults } from './calls/repeats';
import { stepShape } from './step-shape';

export interface Ending {
  reason: ExitReason;
  notice?: string;
}

const MOST_REPEATS = 2;

/** Steps through the open turn until it ends. */
export async function work(session: Session, signal: AbortSignal): Promise<Ending> {
  const { log, agent, model } = session;
  const aids = resolveAids(agent.definition.aids, model.family);
  const respond =
    aids.decisions && model.steerable && hasOwnTools(session)
      ? respondWithOwnTools.bind(undefined, session)
      : model.respond.bind(model);
  const opened = await open(session, signal);
  if (opened) return opened;
  for (;;) {
    for (const call of pendingCalls(log.entries).calls) {
      const stuck = await runOnce(session, call, aids.recovery, signal);
      if (stuck) return stuck;
    }
    signal.throwIfAborted();
    const room = limitReached(session) ?? (await makeRoom(session, signal));
    if ('reason' in room) return room;

    const { finish, text, calls, verbatim, usage } = await respond(
      {
        prompt: room.prompt,
        shape: await stepShape(session),
        maxTokens: model.window - room.meter.total,
        sampling: agent.definition.sampling,
      },
      signal,
      (progress) => session.onActivity?.(progress),
    );
    const kept = finish === 'aborted' ? { calls: [] } : { calls, verbatim };
    await log.append({ type: 'assistant', text, ...kept, usage, promptTokens: room.meter.total });
    signal.throwIfAborted();
    if (calls.length > 0) continue;
    if (finish === 'length') return { reason: 'cut_off', notice: 'The reply ran out of room.' };
    if (finish === 'repetition')
      return { reason: 'repeating', notice: 'The reply kept repeating itself, so it was stopped.' };

    const verdict = aids.checks
      ? await review(session, text, signal)
      : ({ reason: 'answered' } as const);
    if ('reason' in verdict) return verdict;
    await log.append({ type: 'nudge', text: verdict.nudge });
  }
}

/** Before the first step: the guide takes the turn if it can, and otherwise the model is briefed. */
async function open(session: Session, signal: AbortSignal): Promise<Ending | undefined> {
  const turn = currentTurn(session.log.entries);
  if (entriesOf(turn, 'assistant').length > 0) return undefined;
  if (isGuided(session)) {
    const room = limitReached(session) ?? (await makeRoom(session, signal));
    const ending = 'reason' in room ? room : await leadTurn(session, signal);
    if (ending) return ending;
  }
  const briefed = entriesOf(turn, 'briefing').some(
    ({ attachments }) => attachments[0]?.kind === 'map',
  );
  if (!briefed) await brief(session);
  return undefined;
}

/** Runs a call, unless it would only repeat itself. */
async function runOnce(
  session: Session,
  call: Call,
  recovery: boolean,
  signal: AbortSignal,
): Promise<Ending | undefined> {
  const earlier = earlierResults(session.log.entries, call);
  const [first] = earlier;
  const stuck =
    earlier.length >= MOST_REPEATS && earlier.at(-1)?.content === earlier.at(-2)?.content;
  const failed = first && !succeeded(first.status);
  // Made twice, an append would add its text twice.
  const changed = !!first?.changes?.length;
  if (!first || !(stuck || (recovery && (failed || changed))))
    return void (await dispatch(session, call, signal));
  const fault = failed
    ? `That same call already failed (${excerpt(first.content.replace(/^Error: /, ''), 160)}) Change it, or say what is wrong.`
    : changed
      ? 'That change is already made. Tell the user.'
      : 'That same call was already made.';
  await dispatch(session, { ...call, fault }, signal);
  if (!stuck && earlier.length < MOST_REPEATS) return undefined;
  return {
    reason: 'repeating',
    notice: `Stopped, because the same ${call.name} call kept coming. Its result was: ${excerpt(first.content, 200)}`,
  };
}
