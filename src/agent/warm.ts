import { measure } from '../context/meter';
import { memoryLog, type Entry } from '../core/entry';
import type { Prompt } from '../core/model';
import type { Session } from '../core/session';
import { brief } from './briefing/brief';
import { confine } from './control/confine';
import { OPENING } from './guide/actions';
import { isGuided } from './guide/lead';
import { makeRoom } from './make-room';
import { prepareTurn } from './prepare';

interface Typing {
  entries: readonly Entry[];
  draft: string;
  readOnly?: boolean;
}

const refuse = () => Promise.reject(new Error('The message is not sent yet.'));

/** The prompt of the first step, were the draft sent now. */
async function rehearse(session: Session, { draft, readOnly }: Typing, signal: AbortSignal) {
  if (await prepareTurn(session, draft, { readOnly, pasteInChat: true }, signal)) return undefined;
  await brief(session);
  const room = await makeRoom(session, signal);
  return 'reason' in room ? undefined : room.prompt;
}

async function nextPrompt(session: Session, typing: Typing, signal: AbortSignal) {
  const { log, agent, model } = session;
  const guided = isGuided(session);
  // A command would be carried out. Without rollback, a word that is then changed costs the whole cache.
  if (!guided && model.steerable && /^\s*[^\s/]/.test(typing.draft))
    return rehearse(session, typing, signal);
  const { prompt, meter, budget } = await measure(log.entries, agent, model);
  if (guided) return { ...prompt, tools: [], messages: OPENING } satisfies Prompt;
  return meter.total <= budget.input ? prompt : undefined;
}

/** Computes the tokens that the next turn will start with. Nothing is logged, changed or generated. */
export async function warmTurn(
  setting: Pick<Session, 'agent' | 'model' | 'workspace' | 'sandbox'>,
  typing: Typing,
  signal: AbortSignal,
): Promise<void> {
  const session = confine({
    ...setting,
    log: memoryLog(undefined, typing.entries),
    model: { ...setting.model, respond: refuse },
    user: { approve: refuse, answer: refuse },
  });
  const prompt = await nextPrompt(session, typing, signal);
  if (prompt && !signal.aborted) session.model.warm(prompt);
}
