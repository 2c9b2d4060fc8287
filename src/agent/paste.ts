import { budgetFor } from '../context/budget';
import { abridge, fits } from '../context/clip';
import { savedPath, toolName } from '../context/saved';
import type { Session } from '../core/session';

async function saveAsFile({ workspace: { files } }: Session, text: string): Promise<string> {
  const taken = new Set((await files.list()).map(({ path }) => path));
  let number = 1;
  while (taken.has(`pasted/message-${number}.txt`)) number++;
  const path = `pasted/message-${number}.txt`;
  // Journalled apart from the turn, so that undoing the agent's changes keeps what the user wrote.
  await files.apply(
    [{ kind: 'create', path, data: new TextEncoder().encode(text) }],
    crypto.randomUUID(),
  );
  return path;
}

/**
 * What to log as the user's message, and what the model sees in its place. A message too long for the
 * window becomes a file. Where no file may or can be written, the log keeps it and it is paged from there.
 */
export async function placeMessage(
  session: Session,
  text: string,
  mayWrite: boolean,
): Promise<{ logged: string; stub?: string }> {
  const { log, agent, model } = session;
  const budget = budgetFor(model.window, agent.definition);
  if (await fits(text, budget.message, model)) return { logged: text };
  const reader = toolName(agent, 'read_file');
  const file = mayWrite ? await saveAsFile(session, text).catch(() => undefined) : undefined;
  const path = file ?? savedPath(log.entries.length);
  const short = await abridge(text, budget.resultTokens, model, { reader, path });
  if (!file) return { logged: text, stub: short };
  return { logged: `${short}\n\n(This message was too long to show. All of it is in ${file})` };
}
