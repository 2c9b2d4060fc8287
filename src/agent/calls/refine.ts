import { measure } from '../../context/meter';
import type { Session } from '../../core/session';
import { validArguments, type Resolved } from './arguments';

const SHORT_WORDS = 3;
const MOST_TOKENS = 32;

/** The call with a short key argument written out by the model. If that fails, the call as it was. */
export async function refined(session: Session, call: Resolved, signal: AbortSignal) {
  const { log, agent, model } = session;
  const { refine, keyArgument: key, name } = call.tool;
  const value = key && call.args[key];
  if (!refine || !key || typeof value !== 'string') return call;
  if (value.trim().split(/\s+/).length > SHORT_WORDS) return call;
  const question = `Rewrite the ${key} ${JSON.stringify(value)} for ${name} so that it is clear without this chat. Give only the new ${key}.`;
  try {
    // Asked after the chat so far, which the runtime still has in its cache.
    const step = log.entries.findLastIndex(({ type }) => type === 'assistant');
    const before = log.entries.slice(0, Math.max(0, step));
    const { prompt } = await measure(before, agent, model);
    const { text, finish, usage } = await model.respond(
      {
        prompt: { ...prompt, messages: [...prompt.messages, { role: 'user', text: question }] },
        shape: { kind: 'text', stop: '\n' },
        maxTokens: MOST_TOKENS,
        sampling: { ...agent.definition.sampling, thinking_tokens: 0 },
      },
      signal,
    );
    const answer = text.trim().replace(/^(["'`])(.*)\1$/, '$2');
    await log.append({ type: 'decision', question, answer, usage });
    if (finish !== 'stop' || !answer) return call;
    return { ...call, args: validArguments(call.tool, { ...call.args, [key]: answer }).args };
  } catch {
    return call;
  }
}
