/** A model and its cache, with no record of what the cache holds. One call at a time. */
export interface Engine {
  /** Appends the tokens in one pass, and resolves with the logits after the last. */
  forward: (tokens: number[]) => Promise<Float32Array>;
  /** The same, with the logits after each of the last `count`. Not every library can. */
  forwardEach?: (tokens: number[], count: number) => Promise<Float32Array[]>;
  /** Drops the last tokens. A model with a recurrent state or a sliding window cannot. */
  pop?(count: number): void;
  reset(): void;
}

/** Which short cuts give the logits of a fresh prefill on this device. */
export interface Proof {
  /** Several tokens can be appended to a filled cache in one pass. */
  appends: boolean;
  rollsBack: boolean;
  /** Guessed tokens can be checked in the pass that they are added to. */
  guesses: boolean;
}

/** Half precision moves logits by tenths at most. A wrong cache moves them by whole units. */
const TOLERANCE = 0.5;
/** The cache is kept in pages of 16 tokens. The proof drops tokens across the end of the first. */
const [KEPT, DROPPED, APPENDED] = [12, 8, 8];

const alike = (logits: Float32Array | undefined, fresh: Float32Array) =>
  logits?.length === fresh.length &&
  logits.every((logit, token) => Math.abs(logit - (fresh[token] ?? NaN)) <= TOLERANCE);

/**
 * Tries the short cuts on `sample`, 28 tokens or more of ordinary text. Leaves the cache empty.
 * `keep` is given what is known before the last try, which calls a function that WebLLM seldom does.
 */
export async function prove(
  engine: Engine,
  sample: number[],
  keep?: (proof: Proof) => Promise<void>,
): Promise<Proof> {
  const kept = sample.slice(0, KEPT);
  const appended = sample.slice(KEPT, KEPT + APPENDED);
  const dropped = sample.slice(KEPT + APPENDED, KEPT + APPENDED + DROPPED);
  const afresh = (tokens: number[]) => (engine.reset(), engine.forward(tokens));
  const fresh = await afresh([...kept, ...appended]);

  async function matchesAfter(start: number[], pop?: Engine['pop']): Promise<boolean> {
    await afresh(start);
    try {
      pop?.(DROPPED);
    } catch {
      return false;
    }
    return alike(await engine.forward(appended), fresh);
  }

  async function scoresEach(): Promise<boolean> {
    const early = await afresh(kept);
    engine.pop?.(1);
    const tokens = [...kept.slice(-1), ...appended];
    const each = await engine.forwardEach?.(tokens, tokens.length).catch(() => undefined);
    return alike(each?.[0], early) && alike(each?.[APPENDED], fresh);
  }

  const rollsBack = !!engine.pop && (await matchesAfter([...kept, ...dropped], engine.pop));
  const appends = rollsBack || (await matchesAfter(kept));
  await keep?.({ appends, rollsBack, guesses: false });
  const guesses = rollsBack && !!engine.forwardEach && (await scoresEach());
  engine.reset();
  return { appends, rollsBack, guesses };
}
