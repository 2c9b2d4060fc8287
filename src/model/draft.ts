import { noUsage, type ModelProgress, type Usage } from '../core/model';
import type { Runtime, Scores, Scoring } from './runtime';

/** The tokens of a reply while it is written, and what they have cost. */
export class Draft {
  readonly tokens: number[] = [];
  readonly usage: Usage = { ...noUsage };

  constructor(
    private readonly prompt: number[],
    private readonly runtime: Runtime,
    private readonly window: number,
    readonly signal: AbortSignal,
    private readonly onProgress?: (progress: ModelProgress) => void,
  ) {}

  /** The tokens that still fit the window. */
  get room(): number {
    return this.window - this.prompt.length - this.tokens.length;
  }

  add(tokens: readonly number[], as: 'generated' | 'forced'): void {
    this.tokens.push(...tokens);
    this.usage[as] += tokens.length;
  }

  /** Runs the model on all that was added since the last time, in one pass. Undefined once stopped. */
  async score(hints: Pick<Scoring, 'wanted' | 'room'>): Promise<Scores | undefined> {
    const { usage, prompt, signal } = this;
    const first = usage.passes === 0 && usage.reused === 0;
    const start = performance.now();
    const onPrefill = (done: number, total: number) => {
      if (first) this.onProgress?.({ type: 'prefill', done, total });
    };
    try {
      signal.throwIfAborted();
      const scores = await this.runtime.score(prompt.concat(this.tokens), {
        ...hints,
        signal,
        onPrefill,
      });
      usage.passes += scores.passes;
      if (first) {
        usage.reused = Math.min(scores.reused, prompt.length);
        usage.prefilled = prompt.length - usage.reused;
      }
      return scores;
    } catch (error) {
      if (signal.aborted) return undefined;
      throw error;
    } finally {
      usage[first ? 'prefillMs' : 'generateMs'] += performance.now() - start;
    }
  }
}
