import { noUsage, type Reply } from '../core/model';
import { unlessAborted } from '../core/unless-aborted';

/** A reply that is stopped while it still waits, for the model to load or to be free, ends at once. */
export function stoppable(
  reply: Promise<Reply>,
  signal: AbortSignal,
  begun: () => boolean,
): Promise<Reply> {
  return unlessAborted(reply, signal).catch((error: unknown) => {
    if (!signal.aborted) throw error;
    return begun() ? reply : { text: '', calls: [], finish: 'aborted', usage: noUsage };
  });
}
