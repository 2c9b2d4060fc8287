import { oneAtATime } from '../../core/queue';
import { unlessAborted } from '../../core/unless-aborted';
import { sharedLength, type Runtime, type Scoring } from '../runtime';
import type { Engine, Proof } from './engine';
import { Guesser, TILE } from './guess';
import { likeliest } from './likeliest';

/** A pass cannot be interrupted, so a long prompt goes in slices that take about this long. */
const SLICE_MS = 2000;
const [SMALLEST_SLICE, LARGEST_SLICE] = [64, 256];
/** Where appending is unsound, up to this many tokens go in singly instead of a fresh prefill. */
const MOST_SINGLES = 32;

/** Even slices of whole tiles, so that only the last pass can leave a tile part empty. */
function sliceOf(left: number, largest: number): number {
  const even = left / Math.ceil(left / largest);
  return Math.min(left, Math.ceil(even / TILE) * TILE);
}

/** Keeps the list of cached tokens, rolls back to where a prompt leaves it, and appends the rest. */
export function cachedRuntime(engine: Engine, { appends, rollsBack, guesses }: Proof): Runtime {
  let cached: number[] = [];
  /** The logits after each of the last tokens of `cached`: the last that was asked for, and any guessed. */
  let logits: Float32Array[] = [];
  let slice = SMALLEST_SLICE;
  const inTurn = oneAtATime();
  const guesser = guesses ? new Guesser() : undefined;

  const logitsAfter = (length: number) => logits[logits.length - 1 - (cached.length - length)];

  function rewindFor(tokens: number[]): void {
    const shared = sharedLength(cached, tokens);
    if (shared === tokens.length && logitsAfter(shared)) return;
    // Logits come only from a pass, so at least the last token goes in again.
    let keep = Math.min(shared, tokens.length - 1);
    if (keep < cached.length && !rollsBack) keep = 0;
    if (!appends && tokens.length - keep > MOST_SINGLES) keep = 0;
    if (keep === cached.length) return;
    if (keep === 0) engine.reset();
    else engine.pop?.(cached.length - keep);
    [cached, logits] = [cached.slice(0, keep), []];
  }

  async function pass(next: number[], guess: number[]) {
    const all = next.concat(guess);
    const start = performance.now();
    const each = guess.length > 0 && (await engine.forwardEach?.(all, guess.length + 1));
    logits = each || [await engine.forward(all)];
    cached.push(...all);
    const ms = performance.now() - start;
    guesser?.timed(all.length, ms);
    const fitting = Math.floor((all.length * SLICE_MS) / ms);
    if (all.length * 2 >= slice) slice = Math.max(SMALLEST_SLICE, Math.min(LARGEST_SLICE, fitting));
  }

  async function feed(tokens: number[], { signal, room = 0, onPrefill }: Scoring) {
    signal.throwIfAborted();
    rewindFor(tokens);
    const reused = Math.min(cached.length, tokens.length);
    let passes = 0;
    for (; cached.length < tokens.length; passes++) {
      signal.throwIfAborted();
      onPrefill?.(cached.length - reused, tokens.length - reused);
      const left = tokens.length - cached.length;
      const size = appends ? sliceOf(left, slice) : cached.length ? 1 : left;
      const guess = size === left && room > 0 ? guesser?.guess(tokens, size, room) : undefined;
      await pass(tokens.slice(cached.length, cached.length + size), guess ?? []);
    }
    return { reused, passes, last: logitsAfter(tokens.length) ?? new Float32Array() };
  }

  /** Stop is answered at once. The pass under way still ends, and its tokens stay in the cache. */
  const run = (tokens: number[], scoring: Scoring) =>
    unlessAborted(
      inTurn(() => feed(tokens, scoring)),
      scoring.signal,
    );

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
