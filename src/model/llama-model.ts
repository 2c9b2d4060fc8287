import type { Model } from '../core/model';
import { recognise } from './dialects/recognise';
import { openLlamaServer } from './runtimes/llama-server';
import { createTokenModel } from './token-model';

/** The model of a llama-server, in the dialect that its tokenizer and template show. */
export async function connectLlamaServer(
  url: string,
  window: number,
  options: { id?: string; apiKey?: string } = {},
): Promise<Model> {
  const server = await openLlamaServer(url, options.apiKey);
  const { name, vocabulary, runtime } = server;
  const dialect = recognise(vocabulary.marks, server.template);
  if (!dialect)
    throw new Error(`${name} is not a Qwen, Llama 3 or SmolLM2 model. Start the server with one.`);
  if (window > server.window)
    throw new Error(
      `The server holds ${server.window} tokens, fewer than the window of ${window}. ` +
        `Start it with -c ${window}, or use a smaller window.`,
    );
  return createTokenModel({ id: options.id ?? name, window, dialect, vocabulary, runtime });
}
