import type { Candidate } from '../runtime';

/** The grammar is asked only about tokens that would beat the best so far, not about them all. */
export function likeliest(
  logits: Float32Array,
  wanted: number[],
  accept: (token: number) => boolean,
  spread: number,
): Candidate[] {
  let [best, highest] = [-1, -Infinity];
  for (const token of wanted)
    if ((logits[token] ?? NaN) > highest && accept(token))
      [best, highest] = [token, logits[token] ?? 0];
  for (let token = 0; token < logits.length; token++) {
    const logit = logits[token] as number;
    if (logit > highest && accept(token)) {
      best = token;
      highest = logit;
    }
  }
  if (best < 0) return [];
  if (spread === 0) return [{ token: best, logit: highest }];
  const near: Candidate[] = [];
  for (let token = 0; token < logits.length; token++) {
    const logit = logits[token] as number;
    if (logit >= highest - spread && accept(token)) near.push({ token, logit });
  }
  return near.sort((a, b) => b.logit - a.logit);
}
