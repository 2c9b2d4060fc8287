import { recall } from '../context/recall';
import type { Session } from '../core/session';
import type { Ending } from './loop';
import { makeRoom } from './make-room';
import { placeMessage } from './paste';
import { runCommand } from './run-command';
import { routeSkill } from './skill-loading';

export interface TurnOptions {
  /** Plan mode: the turn may look but not change. */
  readOnly?: boolean;
  /** Keep a message too long for the window in the chat, instead of saving it as a file. */
  pasteInChat?: boolean;
}

export const logUser = ({ log, agent, model }: Session, text: string, { readOnly }: TurnOptions) =>
  log.append({
    type: 'user',
    text,
    turn: crypto.randomUUID(),
    agent: agent.definition.name,
    model: model.id,
    ...(readOnly && { readOnly }),
  });

/** Logs the user's message, with the skill and the earlier passages that it needs. A command may end the turn here. */
export async function prepareTurn(
  session: Session,
  text: string,
  { readOnly, pasteInChat }: TurnOptions,
  signal: AbortSignal,
): Promise<Ending | undefined> {
  const { log, model, parent } = session;
  const { logged, stub } = await placeMessage(session, text, !readOnly && !pasteInChat && !parent);
  await logUser(session, logged, { readOnly });
  if (stub)
    await log.append({ type: 'clear', stubs: [{ entry: log.entries.length - 1, text: stub }] });
  const message = stub ?? logged;

  // A delegated task is a model's text, and commands are the user's alone.
  const command = parent ? undefined : await runCommand(session, message, signal);
  if (typeof command === 'object') return command;
  if (!command) await routeSkill(session, message);

  // Room is made first, since that may take out of the prompt just what this message is about.
  const room = await makeRoom(session, signal);
  if ('reason' in room) return room;
  const earlier = await recall(log.entries, message, room, model);
  if (earlier)
    await log.append({ type: 'briefing', attachments: [{ kind: 'earlier', text: earlier }] });
  return undefined;
}
