import { z } from 'zod';
import type { JsonSchema } from './json-schema';

export const samplingSchema = z.strictObject({
  /** 0 always takes the likeliest token. */
  temperature: z.number().min(0).max(2).default(0),
  top_p: z.number().gt(0).max(1).default(1),
  /** 0 keeps every token. */
  top_k: z.int().min(0).default(0),
  presence_penalty: z.number().min(0).max(2).default(0),
  seed: z.int().optional(),
  /** The most tokens that a thinking model may think for at each step. 0 turns thinking off. */
  thinking_tokens: z.int().min(0).default(0),
});
export type Sampling = z.infer<typeof samplingSchema>;

export interface ToolSpec {
  name: string;
  description: string;
  schema: JsonSchema;
  /** The arguments of one valid call, shown if `fixedLimit` leaves room. */
  example?: Record<string, unknown>;
}

export interface Call {
  name: string;
  args: Record<string, unknown>;
  /** Why the call could not be read. Such a call is never run. */
  fault?: string;
}

/** A reply exactly as it was generated, so that replaying it keeps the cache. */
export interface Verbatim {
  /** The dialect and tokenizer that the tokens belong to. Any other renders the reply anew. */
  format: string;
  tokens: number[];
}

export type Message =
  | { role: 'user'; text: string }
  | { role: 'assistant'; text: string; calls: Call[]; verbatim?: Verbatim }
  /** Results follow their assistant message, one for each call and in the same order. */
  | { role: 'tool'; name: string; text: string };

export interface Prompt {
  system: string;
  tools: ToolSpec[];
  /**
   * Tools are declared in the fullest way that keeps system and tools within this many tokens: the
   * family's own format, else compact signatures; with their examples, else without.
   */
  fixedLimit: number;
  messages: Message[];
}

/** Exact token counts. The parts add up to `total`, which is what `respond` sends before the reply. */
export interface PromptCost {
  /** The system message and all that frames the prompt, apart from the tools. */
  system: number;
  tools: number[];
  messages: number[];
  total: number;
}

/** What the model may write next. */
export type Shape =
  /** A step of the chat: one of `calls`, whose schemas may be narrower than the prompt's, or text. */
  | { kind: 'step'; calls: Pick<ToolSpec, 'name' | 'schema'>[]; text: boolean }
  /** Exactly one of the options. One may be the start of another. */
  | { kind: 'choice'; options: string[] }
  /** Plain text, up to the end of the turn or the first of the `stop` characters, which is left out. */
  | { kind: 'text'; stop?: string };

export interface ModelRequest {
  prompt: Prompt;
  shape: Shape;
  /** Plain text that a `choice` or `text` reply is made to start with. It is not part of the reply. */
  lead?: string;
  maxTokens: number;
  sampling: Sampling;
}

export interface Usage {
  /** Prompt tokens found in the cache. */
  reused: number;
  prefilled: number;
  /** Tokens that the model chose. */
  generated: number;
  /** Tokens of the reply that the grammar forced. */
  forced: number;
  passes: number;
  prefillMs: number;
  generateMs: number;
}

export interface Reply {
  text: string;
  calls: Call[];
  /** After `length` or `repetition` the last call, if there is one, has a `fault`. */
  finish: 'stop' | 'length' | 'repetition' | 'aborted';
  /** For a choice, the model's probability for each option, judged where the options first differ. */
  odds?: number[];
  verbatim?: Verbatim;
  usage: Usage;
}

export type ModelProgress =
  | { type: 'prefill'; done: number; total: number }
  /** `text` is new text for the user, and is empty while a call is written. `tokens` is the reply so far. */
  | { type: 'token'; text: string; tokens: number };

export interface Model {
  readonly id: string;
  readonly window: number;
  /** The dialect's name, or `openai`. It selects the default aids. */
  readonly family: string;
  /** Whether shapes are enforced and the cache rolls back, which makes side questions cheap. */
  readonly steerable: boolean;
  /** Tokens of plain text. */
  count(text: string): Promise<number>;
  measure(prompt: Prompt): Promise<PromptCost>;
  /** The exact text that the prompt is sent as. */
  render(prompt: Prompt): Promise<string>;
  /** Computes the prompt's tokens ahead of need. A later `respond` takes over without waiting for it. */
  warm(prompt: Prompt): void;
  /** When `signal` aborts it resolves with what was written so far. */
  respond(
    request: ModelRequest,
    signal: AbortSignal,
    onProgress?: (progress: ModelProgress) => void,
  ): Promise<Reply>;
}

export const noUsage: Usage = {
  reused: 0,
  prefilled: 0,
  generated: 0,
  forced: 0,
  passes: 0,
  prefillMs: 0,
  generateMs: 0,
};

export function addUsage(a: Usage, b: Usage): Usage {
  const sum = { ...a };
  for (const key of Object.keys(sum) as (keyof Usage)[]) sum[key] += b[key];
  return sum;
}
