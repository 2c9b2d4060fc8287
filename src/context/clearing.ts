import type { Agent } from '../core/agent';
import type { Entry, EntryOf } from '../core/entry';
import { isTodoResult } from '../core/todo';
import { excerpt } from '../core/wording';
import type { Measured } from './meter';
import { savedPath, toolName } from './saved';
import { turnStart } from './turns';

export type Stub = EntryOf<'clear'>['stubs'][number];

/** About what a stub costs with its framing. Clearing a smaller result would gain nothing. */
const STUB_TOKENS = 45;
/** Each clearing costs a partial re-prefill, so one must free at least this share of the budget. */
const LEAST_GAIN = 0.02;
const STUB_START = '[Cleared';

function stubFor(result: EntryOf<'result'>, index: number, agent: Agent): string {
  const reader = toolName(agent, 'read_file');
  const reads = agent.tools.find(({ name }) => name === result.tool)?.effect.kind === 'read';
  // What a change or an error came to must stay in view, or the model would try it again.
  const outcome = reads && result.status === 'ok' ? '' : `: ${excerpt(result.content, 60)}`;
  const way = reader
    ? ` To see it again: ${reader} path="${savedPath(index)}"`
    : reads
      ? ' To see it again, repeat the call.'
      : '';
  return `${STUB_START}${outcome}.${way}]`;
}

/**
 * Stubs for every result but the newest. What the harness attached to earlier messages goes without
 * a stub, since it is attached afresh to any message that needs it.
 */
export function oldResults(entries: readonly Entry[], measured: Measured, agent: Agent): Stub[] {
  const turn = turnStart(entries);
  const lastCall = entries.findLastIndex((entry) => entry.type === 'assistant' && entry.calls[0]);
  const briefed = entries.findLastIndex(({ type }) => type === 'briefing');
  const newest = briefed > turn && turn > lastCall ? turn : lastCall;
  const todo = entries.findLastIndex(isTodoResult);

  const stubs: Stub[] = [];
  let gain = 0;
  measured.sources.forEach(({ entry: index }, i) => {
    const entry = entries[index];
    const tokens = measured.tokens[i] ?? 0;
    if (entry?.type === 'briefing' || (entry?.type === 'skill' && entry.by === 'harness')) {
      if (index > turn) return;
      stubs.push({ entry: index, text: '' });
      gain += tokens;
    } else if (entry?.type === 'result' && index < newest && tokens > STUB_TOKENS) {
      const kept = isTodoResult(entry) ? index === todo : entry.keep;
      if (kept || measured.prompt.messages[i]?.text.startsWith(STUB_START)) return;
      stubs.push({ entry: index, text: stubFor(entry, index, agent) });
      gain += tokens - STUB_TOKENS / 2;
    }
  });
  const { budget, meter } = measured;
  return gain >= budget.input * LEAST_GAIN || meter.total > budget.input ? stubs : [];
}
