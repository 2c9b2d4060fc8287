import type { Session } from '../core/session';
import { brief } from './briefing/brief';

export interface TurnOptions {
  /** Plan mode: the turn may look but not change. */
  readOnly?: boolean;
}

/** Logs the user's message and all that the harness attaches to it. */
export async function prepareTurn(
  session: Session,
  text: string,
  options: TurnOptions,
  signal: AbortSignal,
): Promise<void> {
  const { log, agent, model } = session;
  await log.append({
    type: 'user',
    text,
    turn: crypto.randomUUID(),
    agent: agent.definition.name,
    model: model.id,
    ...options,
  });
  await brief(session, signal);
}
