import { z } from 'zod';
import { messageOf } from '../../core/failure';
import { knownMarks } from '../dialects/recognise';
import type { Vocabulary } from '../runtime';
import { completionRuntime } from './llama-completion';
import { fromBytes, fromText, type Symbols } from '../symbols';

const failure = z.object({ error: z.object({ message: z.string() }) });
const properties = z.object({
  model_alias: z.string().optional(),
  model_path: z.string().default(''),
  chat_template: z.string().default(''),
  default_generation_settings: z.object({ n_ctx: z.number() }),
});
const tokenized = z.object({
  tokens: z.array(z.object({ id: z.number(), piece: z.union([z.string(), z.array(z.number())]) })),
});

// The server turns the spelling of some control tokens into the token even when told not to. Cut
// before its last characters, where a word ends anyway, none can match.
const INSIDE_A_MARK = /(?<=<\/?(?:tool_call|tool_response|think))(?=>)|(?<=<\|\w{1,40})(?=\|>)/;

/** The tokenizer and the model of a llama-server, and what it says of itself. */
export async function openLlamaServer(url: string, apiKey?: string) {
  const base = url.replace(/(\/v1)?\/*$/, '');

  async function request(path: string, body?: object, signal?: AbortSignal): Promise<unknown> {
    // With no content type and no key, a browser sends no preflight request before each token.
    const headers = apiKey ? { authorization: `Bearer ${apiKey}` } : undefined;
    const init = body && { method: 'POST', body: JSON.stringify(body) };
    const response = await fetch(base + path, { ...init, headers, signal }).catch((error) => {
      throw new Error(
        `No answer from llama-server at ${base} (${messageOf(error)}). Check that it is running.`,
      );
    });
    const answer: unknown = await response.json().catch(() => undefined);
    if (response.ok && answer) return answer;
    const reason = failure.safeParse(answer).data?.error.message ?? `status ${response.status}`;
    throw new Error(`llama-server at ${base} refused ${path}: ${reason}`);
  }

  const tokenize = async (content: unknown, parse_special: boolean) =>
    tokenized.parse(await request('/tokenize', { content, parse_special, with_pieces: true }))
      .tokens;

  const [described, probed] = await Promise.all([
    request('/props'),
    tokenize(['a', ...knownMarks], true),
  ]);
  const about = properties.safeParse(described).data;
  if (!about) throw new Error(`The server at ${base} is not a llama-server.`);
  const marks = new Map<string, number>();
  for (const { id, piece } of probed)
    if (typeof piece === 'string' && knownMarks.includes(piece)) marks.set(piece, id);
  const markIds = new Set(marks.values());
  const [separator] = markIds;
  const bytes = new Map<number, Symbols>();

  const vocabulary: Vocabulary = {
    marks,
    async encode(texts) {
      // A lone surrogate is not valid in the server's JSON.
      const content = texts.flatMap((text) => [
        ...text.replace(/\p{Surrogate}/gu, '\ufffd').split(INSIDE_A_MARK),
        separator,
      ]);
      const lists: number[][] = [[]];
      for (const { id, piece } of await tokenize(content, false)) {
        if (id === separator) lists.push([]);
        else {
          lists.at(-1)?.push(id);
          bytes.set(id, typeof piece === 'string' ? fromText(piece) : fromBytes(piece));
        }
      }
      return lists.slice(0, -1);
    },
    decode: async (tokens) =>
      z.object({ content: z.string() }).parse(await request('/detokenize', { tokens })).content,
    bytes: (token) => bytes.get(token) ?? '',
  };

  return {
    name: (about.model_alias ?? about.model_path).replace(/^.*[\\/]|\.gguf$/g, ''),
    window: about.default_generation_settings.n_ctx,
    template: about.chat_template,
    vocabulary,
    runtime: completionRuntime(
      (body, signal) => request('/completion', body, signal),
      probed[0]?.id ?? 0,
      (token, spelled) => markIds.has(token) || bytes.set(token, fromBytes(spelled)),
    ),
  };
}
