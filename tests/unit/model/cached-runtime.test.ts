import fc from 'fast-check';
import { expect, test } from 'vitest';
import { samplingSchema } from '../../../src/core/model';
import { sharedLength } from '../../../src/model/runtime';
import { cachedRuntime } from '../../../src/model/runtimes/cached-runtime';
import { prove } from '../../../src/model/runtimes/engine';
import { createSampler } from '../../../src/model/sampler';

const { signal } = new AbortController();

/** Its one logit depends on every cached token, and with `races` is wrong after a batched append. */
function fakeEngine({ races = false } = {}) {
  const engine = {
    cache: [],
    fed: 0,
    async forward(tokens) {
      const wrong = races && engine.cache.length > 0 && tokens.length > 1;
      engine.cache.push(...tokens);
      engine.fed += tokens.length;
      return Float32Array.of(hash(engine.cache) + (wrong ? 5 : 0));
    },
    async forwardEach(tokens, count) {
      await engine.forward(tokens);
      const { cache } = engine;
      return [...cache.keys()]
        .slice(-count)
        .map((at) => Float32Array.of(hash(cache.slice(0, at + 1))));
    },
    pop: (count) => engine.cache.splice(-count),
    reset: () => (engine.cache = []),
  };
  return engine;
}
const hash = (tokens) => tokens.reduce((sum, token) => (sum * 31 + token + 1) % 99_991, 0);

const edits = fc.array(fc.tuple(fc.nat(400), fc.array(fc.nat(2), { maxLength: 300, size: 'max' })));

test.each([
  { appends: true, rollsBack: true },
  { appends: true, rollsBack: false },
  { appends: false, rollsBack: false },
])('any series of prompts gets the logits of a fresh prefill with %j', async (proof) => {
  const check = async (series) => {
    const engine = fakeEngine({ races: !proof.appends });
    const runtime = cachedRuntime(engine, proof);
    let tokens = [];
    for (const [keep, more] of series) {
      const [before, fed] = [tokens, engine.fed];
      tokens = [0, ...tokens.slice(1, keep), ...more];
      const scores = await runtime.score(tokens, { signal });
      expect((await scores.likeliest(() => true, 0))[0].logit).toBe(hash(tokens));
      expect(engine.fed - fed).toBe(tokens.length - scores.reused);
      if (proof.rollsBack)
        expect(scores.reused).toBeGreaterThanOrEqual(
          Math.min(sharedLength(before, tokens), tokens.length - 1),
        );
    }
  };
  await fc.assert(fc.asyncProperty(edits, check), { seed: 3, numRuns: 40 });
});

test('the self-check notices a faulty append, and a model that cannot roll back', async () => {
  const sample = [...Array(30).keys()];
  expect(await prove(fakeEngine({ races: true }), sample)).toEqual({
    appends: false,
    rollsBack: false,
    guesses: false,
  });
  const recurrent = { ...fakeEngine(), pop: undefined };
  expect(await prove(recurrent, sample)).toEqual({
    appends: true,
    rollsBack: false,
    guesses: false,
  });
});

test('guesses are used only where each position was scored right, and a crash leaves them off', async () => {
  const sample = [...Array(30).keys()];
  const engine = fakeEngine();
  const guesses = async (forwardEach) => (await prove({ ...engine, forwardEach }, sample)).guesses;
  expect(await guesses(engine.forwardEach)).toBe(true);
  expect(await guesses(undefined)).toBe(false);
  expect(await guesses(() => Promise.reject(new Error('no such function')))).toBe(false);
  const lastOnly = async (tokens, count) => Array(count).fill(await engine.forward(tokens));
  expect(await guesses(lastOnly)).toBe(false);

  const kept = [];
  const hangs = () => new Promise(() => kept.push('tried'));
  void prove({ ...engine, forwardEach: hangs }, sample, async (proof) => kept.push(proof));
  await expect
    .poll(() => kept)
    .toEqual([{ appends: true, rollsBack: true, guesses: false }, 'tried']);
});

/** Scores each start of `tokens` from `from` on, as a reply does, and counts the passes. */
async function writeOut(tokens, from, window = Infinity) {
  const engine = fakeEngine();
  const runtime = cachedRuntime(engine, { appends: true, rollsBack: true, guesses: true });
  let passes = 0;
  for (let length = from; length <= tokens.length; length++) {
    const start = tokens.slice(0, length);
    const scores = await runtime.score(start, { signal, room: window - length });
    expect((await scores.likeliest(() => true, 0))[0].logit).toBe(hash(start));
    expect(engine.cache.length).toBeLessThanOrEqual(window);
    passes += scores.passes;
  }
  return passes;
}

test('guesses, right or wrong, change no logit and never pass the window', async () => {
  const tokens = fc.array(fc.nat(2), { minLength: 5, maxLength: 120, size: 'max' });
  const check = async (all, spare) => void (await writeOut(all, 3, all.length + spare));
  await fc.assert(fc.asyncProperty(tokens, fc.nat(4), check), { seed: 5, numRuns: 60 });
});

test('a copy of 96 tokens with one of them changed takes a few passes', async () => {
  const line = [...Array(96).keys()];
  const copied = await writeOut([...line, 500, ...line.with(40, 501)], 97);
  const fresh = await writeOut([...line, 500, ...line.map((token) => token + 100)], 97);
  expect(fresh).toBe(98);
  expect(copied).toBeLessThan(36);
});

async function draws(sampling, count = 2000) {
  // Token 0 is the likeliest, but the grammar refuses it.
  const logits = Float32Array.from([50, 0.6, 0.3, 0.1], Math.log);
  const runtime = cachedRuntime(
    { forward: async () => logits },
    { appends: true, rollsBack: true },
  );
  const scores = await runtime.score([1], { signal });
  const sample = createSampler(samplingSchema.parse({ seed: 1, ...sampling }));
  const drawn = [];
  while (drawn.length < count) drawn.push(await sample(scores, (token) => token > 0));
  return drawn;
}

test.each([
  [{}, [0, 1, 0, 0]],
  [{ temperature: 1 }, [0, 0.6, 0.3, 0.1]],
  [{ temperature: 0.5 }, [0, 0.783, 0.196, 0.022]],
  [{ temperature: 1, top_k: 2 }, [0, 0.667, 0.333, 0]],
  [{ temperature: 1, top_p: 0.5 }, [0, 1, 0, 0]],
])('sampling with %j draws in these shares', async (sampling, shares) => {
  const drawn = await draws(sampling);
  for (const [token, share] of shares.entries())
    expect(Math.abs(drawn.filter((one) => one === token).length / 2000 - share)).toBeLessThan(0.03);
});

test('a seed repeats its draws, and a presence penalty moves on from a used token', async () => {
  expect(await draws({ temperature: 1 }, 50)).toEqual(await draws({ temperature: 1 }, 50));
  expect(await draws({ temperature: 1 }, 50)).not.toEqual(
    await draws({ temperature: 1, seed: 2 }, 50),
  );
  expect(await draws({ presence_penalty: 2 }, 4)).toEqual([1, 2, 3, 1]);
});
