/** A model and its cache, with no record of what the cache holds. One call at a time. */
export interface Engine {
  /** Appends the tokens in one pass, and resolves with the logits after the last. */
  forward(tokens: number[]): Promise<Float32Array>;
  /** Drops the last tokens. A model with a recurrent state or a sliding window cannot. */
  pop?(count: number): void;
  reset(): void;
}

/** Which short cuts give the logits of a fresh prefill on this device. */
export interface Proof {
  /** Several tokens can be appended to a filled cache in one pass. */
  appends: boolean;
  rollsBack: boolean;
}

/** Half precision moves logits by tenths at most. A wrong cache moves them by whole units. */
const TOLERANCE = 0.5;
/** The cache is kept in pages of 16 tokens. The proof drops tokens across the end of the first. */
const [KEPT, DROPPED, APPENDED] = [12, 8, 8];

/** Tries the short cuts on `sample`, 28 tokens or more of ordinary text. Leaves the cache empty. */
export async function prove(engine: Engine, sample: number[]): Promise<Proof> {
  const kept = sample.slice(0, KEPT);
  const appended = sample.slice(KEPT, KEPT + APPENDED);
  const dropped = sample.slice(KEPT + APPENDED, KEPT + APPENDED + DROPPED);
  engine.reset();
  const fresh = await engine.forward([...kept, ...appended]);

  async function matchesAfter(start: number[], pop?: Engine['pop']): Promise<boolean> {
    engine.reset();
    await engine.forward(start);
    try {
      pop?.(DROPPED);
    } catch {
      return false;
    }
    const logits = await engine.forward(appended);
    return logits.every((logit, token) => Math.abs(logit - (fresh[token] ?? NaN)) <= TOLERANCE);
  }

  const rollsBack = !!engine.pop && (await matchesAfter([...kept, ...dropped], engine.pop));
  const appends = rollsBack || (await matchesAfter(kept));
  engine.reset();
  return { appends, rollsBack };
}
