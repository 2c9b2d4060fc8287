import { addUsage, noUsage, type Message, type Usage } from '../core/model';
import type { Session } from '../core/session';

interface Ask {
  system: string;
  /** Worked examples, as the turns before the question. */
  examples?: Message[];
  text: string;
  maxTokens: number;
  /** What the answer is made to start with. */
  lead?: string;
  stop?: string;
}

export interface FreshContext {
  /** Rejects on Stop. `cut` is true if the answer ran out of tokens. */
  ask(request: Ask): Promise<{ text: string; cut: boolean }>;
  /** Summed over every question so far. */
  readonly usage: Usage;
}

/** Asks the session's model questions that see nothing of the chat, and leave nothing in it. */
export function freshContext({ model, agent }: Session, signal: AbortSignal): FreshContext {
  let usage = noUsage;
  return {
    get usage() {
      return usage;
    },
    async ask({ system, examples = [], text, maxTokens, lead, stop }) {
      signal.throwIfAborted();
      const reply = await model.respond(
        {
          prompt: {
            system,
            tools: [],
            fixedLimit: model.window,
            messages: [...examples, { role: 'user', text }],
          },
          shape: { kind: 'text', stop },
          lead,
          maxTokens,
          sampling: { ...agent.definition.sampling, thinking_tokens: 0 },
        },
        signal,
      );
      usage = addUsage(usage, reply.usage);
      signal.throwIfAborted();
      return { text: reply.text.trim(), cut: reply.finish !== 'stop' };
    },
  };
}

/** An answer that ran out of tokens, without the sentence that it broke off in. */
export const wholeSentences = ({ text, cut }: { text: string; cut: boolean }): string =>
  (cut && /^[^]*(?:[.!?](?=\s)|[。！？\n])/.exec(text)?.[0].trim()) || text;
