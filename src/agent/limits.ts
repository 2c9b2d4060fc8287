import { currentTurn, entriesOf } from '../core/entry';
import type { Session } from '../core/session';
import type { Ending } from './loop';

/** The limit that forbids another step, if one does. */
export function limitReached({ log, agent }: Session): Ending | undefined {
  const { steps } = agent.definition.limits;
  if (entriesOf(currentTurn(log.entries), 'assistant').length < steps) return undefined;
  return { reason: 'too_many_steps', notice: `Stopped after ${steps} steps without finishing.` };
}
