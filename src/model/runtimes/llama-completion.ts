import { z } from 'zod';
import type { Runtime } from '../runtime';

/** How many of the likeliest tokens to ask for. More are fetched when the grammar refuses them all. */
const DEPTHS = [64, 4000, 1_000_000];
/** Lifts the wanted tokens into the reported few. It is taken off again. */
const WANTED_BIAS = 30;
const DECOY_BIAS = 60;

const candidates = z
  .array(
    z.object({
      id: z.number(),
      bytes: z.array(z.number()),
      logprob: z.number().nullish(),
      prob: z.number().optional(),
    }),
  )
  .optional();
const completion = z.object({
  completion_probabilities: z.tuple([
    z.object({ top_logprobs: candidates, top_probs: candidates }),
  ]),
  timings: z.object({ prompt_n: z.number() }),
});

/**
 * Drives llama-server's `/completion` a token at a time, so that it follows the same grammar and
 * sampler as WebLLM. The server's own pick is not used, but it reports no odds if that is half a
 * character, so it is made to pick `decoy`, a whole one.
 */
export function completionRuntime(
  post: (body: object, signal?: AbortSignal) => Promise<unknown>,
  decoy: number,
  learn: (token: number, bytes: number[]) => void,
): Runtime {
  const oneToken = { cache_prompt: true, n_predict: 1, samplers: ['temperature'] };

  async function predict(prompt: number[], depth: number, wanted: number[], signal?: AbortSignal) {
    const biases = new Map(wanted.map((token) => [token, WANTED_BIAS])).set(decoy, DECOY_BIAS);
    const body = {
      ...oneToken,
      prompt,
      n_probs: depth + wanted.length,
      logit_bias: [...biases],
      // Only the odds after sampling show a bias, and they cost the server a sort of every token.
      post_sampling_probs: wanted.length > 0,
      temperature: wanted.length ? 1 : 0,
      response_fields: ['completion_probabilities', 'timings'],
    };
    const answer = completion.parse(await post(body, signal));
    const [{ top_logprobs, top_probs }] = answer.completion_probabilities;
    const ranked = (top_probs ?? top_logprobs ?? []).map(({ id, bytes, prob, logprob }) => {
      learn(id, bytes);
      return {
        token: id,
        logit: prob ? Math.log(prob) - (biases.get(id) ?? 0) : (logprob ?? -999),
      };
    });
    return { ranked: ranked.sort((a, b) => b.logit - a.logit), computed: answer.timings.prompt_n };
  }

  return {
    rollsBack: true,
    async prefill(prompt, signal) {
      await post({ ...oneToken, prompt, response_fields: ['timings'] }, signal);
    },
    async score(tokens, { signal, wanted = [] }) {
      const [depth = 1, ...deeper] = DEPTHS;
      const prediction = await predict(tokens, depth, wanted, signal);
      let { ranked } = prediction;
      return {
        reused: tokens.length - prediction.computed,
        passes: 1,
        async likeliest(accept, spread) {
          let best = ranked.find(({ token }) => accept(token));
          while (!best && deeper.length) {
            ({ ranked } = await predict(tokens, deeper.shift() ?? 1, []));
            best = ranked.find(({ token }) => accept(token));
          }
          const floor = (best?.logit ?? Infinity) - spread;
          return ranked.filter(({ token, logit }) => logit >= floor && accept(token));
        },
      };
    },
  };
}
