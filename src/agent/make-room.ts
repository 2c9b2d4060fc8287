import { measure, type Measured } from '../context/meter';
import type { Session } from '../core/session';
import type { Ending } from './loop';

/** The next prompt, within the budget, or the reason why there can be none. */
export async function makeRoom(
  { log, agent, model }: Session,
  signal: AbortSignal,
): Promise<Measured | Ending> {
  signal.throwIfAborted();
  const measured = await measure(log.entries, agent, model);
  if (measured.meter.total <= measured.budget.input) return measured;
  return { reason: 'out_of_room', notice: 'Ran out of room. Start a new chat.' };
}
