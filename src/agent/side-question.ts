import { project } from '../context/project';
import type { Message, Prompt, Reply, Shape } from '../core/model';
import type { Session } from '../core/session';

/** The model reads `prompt` as the user's words and goes on from `lead` as its own. */
export interface SideQuestion {
  /** What the page shows as the question. */
  label: string;
  prompt: string;
  lead?: string;
  /** Messages that come before the prompt. */
  before?: Message[];
  /** Ask at the end of the chat, which is in the cache, rather than in a context of its own. */
  afterChat?: boolean;
  maxTokens?: number;
}

/** Asks the model something apart from the chat. The answer is logged, but enters no later prompt. */
export async function sideQuestion(
  session: Session,
  { label, prompt, lead, before = [], afterChat, maxTokens = 400 }: SideQuestion,
  shape: Shape,
  signal: AbortSignal,
): Promise<Reply> {
  const { agent, model, log } = session;
  const alone: Prompt = {
    system: agent.systemPrompt,
    tools: [],
    fixedLimit: Infinity,
    messages: [],
  };
  const base = afterChat ? project(log.entries, agent, model).prompt : alone;
  const { sampling } = agent.definition;
  const reply = await model.respond(
    {
      prompt: { ...base, messages: [...base.messages, ...before, { role: 'user', text: prompt }] },
      shape,
      lead,
      maxTokens,
      sampling: shape.kind === 'choice' ? { ...sampling, temperature: 0 } : sampling,
    },
    signal,
    (progress) =>
      session.onActivity?.(progress.type === 'token' ? { ...progress, text: '' } : progress),
  );
  signal.throwIfAborted();
  await log.append({
    type: 'decision',
    question: label,
    answer: reply.text.trim(),
    usage: reply.usage,
    prompt: [prompt, lead].filter(Boolean).join('\n\n'),
  });
  return reply;
}
