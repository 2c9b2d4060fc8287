import type { Agent } from '../core/agent';
import type { Entry } from '../core/entry';
import type { Model } from '../core/model';
import type { Stub } from './clearing';
import { abridge } from './clip';
import { measure, measureWith, type Measured } from './meter';
import { savedPath, savedText, toolName } from './saved';

/** Below this a message is little more than the line that says how to read the rest. */
const SMALLEST = 80;

/** How readily each kind of message is cut. The user's own words go last. */
function readiness(entry: Entry | undefined): number {
  if (entry?.type === 'skill') return entry.by === 'harness' ? 2 : 0;
  if (entry?.type === 'result') return entry.keep ? 1 : 2;
  if (entry?.type === 'briefing') return 4;
  if (entry?.type === 'assistant') return 2;
  return entry?.type === 'user' || entry?.type === 'nudge' ? 1 : 0;
}

/**
 * The last resort, for a step that is too large by itself, as after a move to a smaller window: cuts
 * the largest messages until the prompt fits. Undefined if that cannot be done.
 */
export async function shrinkToFit(
  entries: readonly Entry[],
  agent: Agent,
  model: Model,
): Promise<Stub[] | undefined> {
  const reader = toolName(agent, 'read_file');
  const stubs = new Map<number, Stub>();
  const sizeWhenCut = new Map<number, number>();
  let now: Measured = await measure(entries, agent, model);
  while (now.meter.total > now.budget.input) {
    const { tokens: sizes, budget, meter } = now;
    const [largest] = now.sources
      .map(({ entry }, i) => ({ entry, tokens: sizes[i] ?? 0, ready: readiness(entries[entry]) }))
      .filter(({ entry, tokens, ready }) => {
        return ready > 0 && tokens > SMALLEST && tokens < (sizeWhenCut.get(entry) ?? Infinity);
      })
      .sort((a, b) => b.tokens * b.ready - a.tokens * a.ready);
    if (!largest) return undefined;
    const { entry, tokens } = largest;
    const path = savedPath(entry);
    const enough = tokens - (meter.total - budget.input) - 16;
    const target = Math.max(
      Math.min(enough, budget.message),
      Math.min(tokens / 2, budget.resultTokens),
    );
    const text =
      entries[entry]?.type === 'assistant'
        ? `[Cleared. It is at ${path}]`
        : await abridge(savedText(entries, path) ?? '', Math.floor(target), model, {
            reader,
            path,
          });
    stubs.set(entry, { entry, text });
    sizeWhenCut.set(entry, tokens);
    now = await measureWith(entries, { type: 'clear', stubs: [...stubs.values()] }, agent, model);
  }
  return [...stubs.values()];
}
