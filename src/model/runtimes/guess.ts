/** GPUs work in tiles, so filling a pass up to a multiple of this many tokens costs little. */
export const TILE = 16;
/** A longer match says no more about what follows. */
const LONGEST_MATCH = 12;

/**
 * Up to `count` tokens that followed the end of `tokens` where it stood before, if at least its last
 * `shortest` tokens did. The longest match wins, and of equals the latest.
 */
function guessFrom(tokens: readonly number[], shortest: number, count: number): number[] {
  const last = tokens.length - 1;
  let [longest, from] = [shortest - 1, tokens.length];
  for (let end = last - 1; end >= 0 && longest < LONGEST_MATCH; end--) {
    let length = 0;
    while (length < LONGEST_MATCH && tokens[end - length] === tokens[last - length]) length++;
    if (length > longest) [longest, from] = [length, end + 1];
  }
  return tokens.slice(from, from + count);
}

/** Decides what a pass carries beyond its own tokens, from what passes have cost on this device. */
export class Guesser {
  private singleMs = Infinity;
  private tileMs = Infinity;

  /** The quickest pass is the measure, since the first ones also compile shaders. */
  timed(tokens: number, ms: number): void {
    if (tokens === 1) this.singleMs = Math.min(this.singleMs, ms);
    else if (tokens <= TILE) this.tileMs = Math.min(this.tileMs, ms);
  }

  /** For a pass that computes the last `fresh` of `tokens`. */
  guess(tokens: readonly number[], fresh: number, room: number): number[] {
    // A pass of one token has a faster kernel. The more it is faster by, the surer a guess must be.
    const price = Math.ceil(this.tileMs / this.singleMs) || 0;
    const shortest = fresh > 1 ? 1 : Math.min(LONGEST_MATCH, Math.max(2, price));
    return guessFrom(tokens, shortest, Math.min(room, (TILE - (fresh % TILE)) % TILE));
  }
}
