import type { ExitReason } from '../core/entry';
import type { Session } from '../core/session';
import { dispatch } from './dispatch';
import { usableTools } from './gate';
import { limitReached } from './limits';
import { makeRoom } from './make-room';
import { pendingCalls } from './pending';

export interface Ending {
  reason: ExitReason;
  notice?: string;
}

/** Steps through the open turn until it ends. */
export async function work(session: Session, signal: AbortSignal): Promise<Ending> {
  const { log, agent, model } = session;
  for (;;) {
    for (const call of pendingCalls(log.entries).calls) await dispatch(session, call, signal);
    signal.throwIfAborted();
    const limit = limitReached(session);
    if (limit) return limit;
    const room = await makeRoom(session, signal);
    if ('reason' in room) return room;
    const { finish, text, calls, verbatim, usage } = await model.respond(
      {
        prompt: room.prompt,
        shape: {
          kind: 'step',
          calls: usableTools(session).map(({ name, schema }) => ({ name, schema })),
          text: true,
        },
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
    return finish === 'stop'
      ? { reason: 'answered' }
      : { reason: 'cut_off', notice: 'The reply was cut off.' };
  }
}
