import type { Model } from '../core/model';
import { WINDOWS, type Server } from '../core/model-host';
import { recognise } from './dialects/recognise';
import { connectLlamaServer } from './llama-model';
import { listModels, openAiModel } from './openai/model';
import { openLlamaServer } from './runtimes/llama-server';

function readAddress(address: string): URL {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url || !/^https?:$/.test(url.protocol))
    throw new Error(
      'Give the server’s address with http:// or https://, such as http://localhost:8080.',
    );
  if (url.username || url.password || url.search)
    throw new Error('Give the address alone, and any key under API key, which backups leave out.');
  return url;
}

/** The models at an address. A llama-server is driven token by token if its family is known. */
export async function discover(address: string, apiKey: string): Promise<Server[]> {
  const { origin, host, pathname } = readAddress(address.trim());
  const url = origin + (pathname.replace(/(\/chat\/completions)?\/*$/, '') || '/v1');
  const models = await listModels(url, apiKey);
  const llama = await openLlamaServer(url, apiKey).catch(() => undefined);
  const maxWindow = WINDOWS.findLast((window) => window <= (llama?.window ?? Infinity));
  if (!maxWindow)
    throw new Error(`The server holds ${llama?.window} tokens. Start it with -c 4096 or more.`);
  if (!models.length) throw new Error(`${host} has no models. Load one there, then try again.`);
  const steered = llama && models.length === 1 && recognise(llama.vocabulary.marks, llama.template);
  return (steered ? [llama.name] : models).map((model) => ({
    id: `${model}@${host}`,
    protocol: steered ? 'llama' : 'openai',
    url,
    model,
    maxWindow,
    needsKey: apiKey !== '',
  }));
}

export const connect = async (server: Server, apiKey: string, window: number): Promise<Model> =>
  server.protocol === 'llama'
    ? connectLlamaServer(server.url, window, { id: server.id, apiKey })
    : openAiModel(server, apiKey, window);
