import type { Sampling } from '../core/model';
import { sum } from '../core/sum';
import type { Scores } from './runtime';

/** A token this far below the best, at temperature 1, is drawn about once in 20,000 times as often. */
const NEGLIGIBLE = 10;

function seeded(seed: number): () => number {
  let state = seed >>> 0;
  return () => {
    state = (state + 0x9e3779b9) >>> 0;
    let bits = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  };
}

export type Sampler = (scores: Scores, accept: (token: number) => boolean) => Promise<number>;

/** Picks the tokens of one reply, each from those that the grammar accepts. */
export function createSampler(sampling: Sampling): Sampler {
  const { temperature, top_k, top_p, presence_penalty, seed } = sampling;
  const random = seed === undefined ? Math.random : seeded(seed);
  const used = new Set<number>();

  function draw(logits: number[]): number {
    const weights = logits.map((logit) => Math.exp((logit - (logits[0] ?? 0)) / temperature));
    const wanted = top_p * sum(weights);
    const sums: number[] = [];
    for (const weight of weights) {
      sums.push((sums.at(-1) ?? 0) + weight);
      if ((sums.at(-1) ?? 0) >= wanted) break;
    }
    const point = random() * (sums.at(-1) ?? 0);
    return sums.findIndex((sum) => sum >= point);
  }

  return async (scores, accept) => {
    const ranked = (await scores.likeliest(accept, temperature * NEGLIGIBLE + presence_penalty))
      .map(({ token, logit }) => ({
        token,
        logit: logit - (used.has(token) ? presence_penalty : 0),
      }))
      .sort((a, b) => b.logit - a.logit)
      .slice(0, top_k || undefined);
    const picked = ranked[temperature ? draw(ranked.map(({ logit }) => logit)) : 0];
    if (!picked) throw new Error('The model gave no usable token. Load it again.');
    used.add(picked.token);
    return picked.token;
  };
}
