import OpenAI from 'openai';
import { messageOf } from '../../core/failure';
import type { Model, ModelRequest } from '../../core/model';
import type { Server } from '../../core/model-host';
import { cautiousCount } from '../../core/token-estimate';
import { asFunction } from '../dialects/signatures';
import { chatMessages, declaredTools, estimate, withInstruction } from './messages';
import { toReply, visibleText, type Streamed } from './reply';
import { watchRepetition } from '../repetition';

/** Room for a side question's answer, and for what a thinking model says before it. */
const SIDE_QUESTION_TOKENS = 512;

const createClient = (url: string, apiKey: string) =>
  new OpenAI({
    baseURL: url,
    apiKey: apiKey || 'none',
    dangerouslyAllowBrowser: true,
    maxRetries: 1,
    // The library's own headers describe the user's machine, and local servers' CORS rules refuse them.
    fetch: (input, init) => {
      const kept = ['content-type', ...(apiKey ? ['authorization'] : [])];
      const headers = [...new Headers(init?.headers)].filter(([name]) => kept.includes(name));
      return fetch(input, { ...init, headers });
    },
  });

function explain(error: unknown, url: string, apiKey: string): Error {
  const { host } = new URL(url);
  const status =
    error instanceof OpenAI.APIError ? (error.status as number | undefined) : undefined;
  const said = apiKey ? messageOf(error).replaceAll(apiKey, '…') : messageOf(error);
  if (error instanceof OpenAI.APIConnectionError)
    return new Error(
      `No answer from ${host}. Check that the server is running, and that it allows requests ` +
        'from this page (CORS; for Ollama, set OLLAMA_ORIGINS).',
    );
  if (status === 401 || status === 403)
    return new Error(`${host} refused the request. Enter a valid API key on the Models page.`);
  return new Error(`${host} failed: ${said}`);
}

export async function listModels(url: string, apiKey: string): Promise<string[]> {
  try {
    const { data } = await createClient(url, apiKey).models.list({ timeout: 15_000 });
    return data.map(({ id }) => id);
  } catch (error) {
    throw explain(error, url, apiKey);
  }
}

function bodyOf(request: ModelRequest, room: number, url: string) {
  const { prompt, shape, maxTokens, sampling } = request;
  const { temperature, top_p, top_k, presence_penalty, seed } = sampling;
  const declared = declaredTools(prompt);
  const tools = (shape.kind === 'step' ? shape.calls : []).map((call) =>
    asFunction({
      ...call,
      description: declared.find(({ name }) => name === call.name)?.description ?? '',
    }),
  );
  const mustCall = shape.kind === 'step' && !shape.text;
  const wanted = shape.kind === 'step' ? maxTokens : Math.max(maxTokens, SIDE_QUESTION_TOKENS);
  return {
    messages: chatMessages(withInstruction(request)),
    ...(tools.length ? { tools, parallel_tool_calls: false } : {}),
    ...(tools.length && mustCall ? { tool_choice: 'required' as const } : {}),
    // OpenAI refuses the old name, and Ollama ignores the new one.
    [new URL(url).host === 'api.openai.com' ? 'max_completion_tokens' : 'max_tokens']: Math.min(
      wanted,
      room,
    ),
    temperature,
    seed,
    // Hosted models refuse settings that they lack, so only those that were changed are sent.
    ...(top_p < 1 ? { top_p } : {}),
    ...(top_k ? { top_k } : {}),
    ...(presence_penalty ? { presence_penalty } : {}),
  };
}

/** A model behind an OpenAI-compatible `/chat/completions`. */
export function openAiModel({ id, url, model }: Server, apiKey: string, window: number): Model {
  const client = createClient(url, apiKey);

  const respond: Model['respond'] = async (request, signal, onProgress) => {
    const { total } = estimate(request.prompt);
    if (total >= window)
      throw new Error(`The prompt has ${total} tokens and the window ${window}.`);
    const streamed: Streamed = { content: '', finish: 'stop' };
    const circling = watchRepetition<string>();
    const start = performance.now();
    let [shown, chunks, firstAt, ended] = ['', 0, 0, false];
    let counted: OpenAI.CompletionUsage | null | undefined;
    try {
      const stream = await client.chat.completions.create(
        {
          ...bodyOf(request, window - total, url),
          model,
          stream: true,
          stream_options: { include_usage: true },
        },
        { signal },
      );
      for await (const { choices, usage } of stream) {
        counted = usage ?? counted;
        const { delta, finish_reason } = choices[0] ?? {};
        ended ||= Boolean(finish_reason);
        if (finish_reason === 'length') streamed.finish = 'length';
        const part = delta?.tool_calls?.find(({ index = 0 }) => index === 0)?.function;
        if (!part && !delta?.content) continue;
        firstAt ||= performance.now();
        streamed.content += delta?.content ?? '';
        if (part) {
          streamed.call ??= { name: '', json: '' };
          streamed.call.name ||= part.name ?? '';
          streamed.call.json += part.arguments ?? '';
        }
        const text = visibleText(streamed.content, request);
        const grown = text.startsWith(shown);
        onProgress?.({
          type: 'token',
          text: grown ? text.slice(shown.length) : '',
          tokens: ++chunks,
        });
        if (grown) shown = text;
        if (circling(part?.arguments ?? delta?.content ?? '')) {
          [streamed.finish, ended] = ['repetition', true];
          break;
        }
      }
      if (!ended) throw new Error('the reply broke off. Send the message again.');
    } catch (error) {
      if (!signal.aborted) throw explain(error, url, apiKey);
      streamed.finish = 'aborted';
    }
    const end = performance.now();
    const reused = counted?.prompt_tokens_details?.cached_tokens ?? 0;
    const generated =
      counted?.completion_tokens ?? cautiousCount(streamed.content + (streamed.call?.json ?? ''));
    const usage = {
      reused,
      prefilled: (counted?.prompt_tokens ?? total) - reused,
      generated,
      forced: 0,
      passes: generated,
      prefillMs: (firstAt || end) - start,
      generateMs: end - (firstAt || end),
    };
    return { ...toReply(streamed, request), usage };
  };

  return {
    id,
    window,
    family: 'openai',
    steerable: false,
    count: (text) => Promise.resolve(cautiousCount(text)),
    measure: (prompt) => Promise.resolve(estimate(prompt)),
    render(prompt) {
      const body = { messages: chatMessages(prompt), tools: declaredTools(prompt).map(asFunction) };
      return Promise.resolve(JSON.stringify(body, null, 2));
    },
    warm: () => undefined,
    respond,
  };
}
