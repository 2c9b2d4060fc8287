import { unlessAborted } from '../../core/unless-aborted';
import { sharedLength, type Candidate, type Runtime, type Scoring } from '../runtime';
import type { Engine, Proof } from './engine';

/** A pass cannot be interrupted, so a long prompt goes in slices that take about this long. */
const SLICE_MS = 2000;
const [SMALLEST_SLICE, LARGEST_SLICE] = [64, 256];
/** Where appending is unsound, up to this many tokens go in singly instead of a fresh prefill. */
const MOST_SINGLES = 32;

/** The grammar is asked only about tokens that would beat the best so far, not about them all. */
function likeliest(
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

/** Keeps the list of cached tokens, rolls back to where a prompt leaves it, and appends the rest. */
export function cachedRuntime(engine: Engine, { appends, rollsBack }: Proof): Runtime {
  let cached: number[] = [];
  /** The logits after all of `cached`, unless it has been rolled back since. */
  let logits: Float32Array | undefined;
  let slice = SMALLEST_SLICE;
  let passing: Promise<unknown> = Promise.resolve();

  function rewindFor(tokens: number[]): void {
    const shared = sharedLength(cached, tokens);
    if (logits && shared === tokens.length && shared === cached.length) return;
    // Logits come only from a pass, so at least the last token goes in again.
    let keep = Math.min(shared, tokens.length - 1);
    if (keep < cached.length && !rollsBack) keep = 0;
    if (!appends && tokens.length - keep > MOST_SINGLES) keep = 0;
    if (keep === cached.length) return;
    if (keep === 0) engine.reset();
    else engine.pop?.(cached.length - keep);
    [cached, logits] = [cached.slice(0, keep), undefined];
  }

  async function feed(tokens: number[], { signal, onPrefill }: Scoring) {
    signal.throwIfAborted();
    rewindFor(tokens);
    const reused = cached.length;
    let passes = 0;
    for (; cached.length < tokens.length; passes++) {
      signal.throwIfAborted();
      onPrefill?.(cached.length - reused, tokens.length - reused);
      const left = tokens.length - cached.length;
      const sliced = Math.ceil(left / Math.ceil(left / slice));
      const size = appends ? sliced : cached.length ? 1 : left;
      const next = tokens.slice(cached.length, cached.length + size);
      const start = performance.now();
      logits = await engine.forward(next);
      cached.push(...next);
      const fitting = Math.floor((size * SLICE_MS) / (performance.now() - start));
      if (size * 2 >= slice) slice = Math.max(SMALLEST_SLICE, Math.min(LARGEST_SLICE, fitting));
    }
    return { reused, passes, last: logits ?? new Float32Array() };
  }

  /** Stop is answered at once. The pass under way still ends, and its tokens stay in the cache. */
  function run(tokens: number[], scoring: Scoring): ReturnType<typeof feed> {
    const fed = passing.then(() => feed(tokens, scoring));
    passing = fed.catch(() => undefined);
    return unlessAborted(fed, scoring.signal);
  }

  return {
    rollsBack,
    async prefill(tokens, signal) {
      if (sharedLength(cached, tokens) < tokens.length) await run(tokens, { signal });
    },
    async score(tokens, scoring) {
      const { reused, passes, last } = await run(tokens, scoring);
      return {
        reused,
        passes,
        likeliest: (accept, spread) =>
          Promise.resolve(likeliest(last, scoring.wanted ?? [], accept, spread)),
      };
    },
  };
}
