import { json } from 'node:stream/consumers';
import { qwen3 } from '../../src/model/dialects/qwen';
import { serveOnLoopback } from './loopback';
import { qwen3Vocabulary } from './scripted-model';
import { noThoughts, steerTowards } from './steer';

/**
 * Speaks llama-server's protocol with Qwen3's tokenizer.
 * `replyTo(prompt)` gives the raw text of each reply.
 */
export async function startScriptedLlama(replyTo) {
  const vocabulary = qwen3Vocabulary();
  const markNames = new Map([...vocabulary.marks].map(([name, id]) => [id, name]));
  const bytesOf = (id) => [...Buffer.from(vocabulary.bytes(id), 'latin1')];
  const encode = async (text) => (await vocabulary.encode([text]))[0];
  const role = await encode('assistant\n');

  async function tokensOf(part, parseSpecial) {
    if (typeof part === 'number') return [part];
    return parseSpecial && qwen3.marks.includes(part) ? [vocabulary.marks.get(part)] : encode(part);
  }

  const routes = {
    '/v1/models': () => ({ data: [{ id: 'scripted' }] }),
    '/props': () => ({
      model_alias: 'scripted',
      chat_template: 'enable_thinking',
      default_generation_settings: { n_ctx: 4096 },
    }),
    async '/tokenize'({ content, parse_special }) {
      const ids = await Promise.all(content.map((part) => tokensOf(part, parse_special)));
      return { tokens: ids.flat().map((id) => ({ id, piece: markNames.get(id) ?? bytesOf(id) })) };
    },
    '/detokenize': async ({ tokens }) => ({ content: await vocabulary.decode(tokens) }),
    async '/completion'({ prompt, logit_bias = [] }) {
      const start = prompt.lastIndexOf(vocabulary.marks.get('<|im_start|>')) + 1 + role.length;
      const raw = replyTo(await vocabulary.decode(prompt.slice(0, start)));
      const script = await steerTowards(noThoughts(qwen3) + raw, qwen3, vocabulary);
      // The script's token comes first. A side question gets one of the tokens that it asked about.
      const ids = [
        await script.next(prompt.slice(start)),
        ...logit_bias.map(([id]) => id).reverse(),
      ];
      const top_logprobs = ids.map((id, rank) => ({
        id,
        bytes: markNames.has(id) ? [] : bytesOf(id),
        logprob: -10 * rank,
      }));
      return { completion_probabilities: [{ top_logprobs }], timings: { prompt_n: 1 } };
    },
  };

  const server = await serveOnLoopback(async (request, response) => {
    response.setHeader('access-control-allow-origin', '*');
    response.setHeader('access-control-allow-headers', 'authorization, *');
    response.setHeader('content-type', 'application/json');
    if (request.method === 'OPTIONS') return response.end();
    const body = request.method === 'POST' ? await json(request) : undefined;
    response.end(JSON.stringify(await routes[request.url](body)));
  });
  return { ...server, id: `scripted@${server.host}` };
}
