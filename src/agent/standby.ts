import { succeeded } from '../core/entry';
import { noUsage, type Call } from '../core/model';
import type { Session } from '../core/session';
import { dispatchOwn } from './calls/dispatch';
import type { Ending } from './loop';
import { makeRoom } from './make-room';

/** Logs a reply that the harness wrote. */
export const replyWith = ({ log }: Session, text: string): Promise<void> =>
  log.append({ type: 'assistant', text, calls: [], usage: noUsage, promptTokens: 0 });

/** Makes a call on the model's behalf and gives its whole output as the reply, so no step can garble it. */
export async function answerWith(
  session: Session,
  call: Call,
  signal: AbortSignal,
): Promise<Ending> {
  const { status, content, full } = await dispatchOwn(session, call, signal, { exact: true });
  const worked = succeeded(status);
  if (worked) await replyWith(session, full ?? content);
  // The output is in the chat twice, as result and as reply, and may be many times the window.
  await makeRoom(session, signal);
  return worked
    ? { reason: 'answered' }
    : { reason: 'gave_up', notice: content.replace(/^Error: /, '') };
}
