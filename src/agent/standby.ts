import { noUsage, type Call } from '../core/model';
import type { Session } from '../core/session';
import { dispatchOwn } from './dispatch';
import type { Ending } from './loop';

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
  const worked = status === 'ok' || status === 'note';
  if (worked) await replyWith(session, full ?? content);
  signal.throwIfAborted();
  return worked
    ? { reason: 'answered' }
    : { reason: 'gave_up', notice: content.replace(/^Error: /, '') };
}
