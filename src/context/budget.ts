import type { AgentDefinition } from '../core/agent';

/** How a window is shared out. All in tokens, but for `resultBytes`. */
export interface Budget {
  window: number;
  /** The least room left for a reply. A reply may use all that is free. */
  reserve: number;
  /** The most that a prompt may hold. */
  input: number;
  /** The most that the system prompt, tools and examples should take. */
  fixed: number;
  resultTokens: number;
  resultBytes: number;
  briefing: number;
  /** A longer message becomes a file. */
  message: number;
  /** The most for one skill, and for all that stay loaded. */
  skill: number;
  skills: number;
  ledger: number;
  /** The steps before a compaction that stay as they are. */
  recent: number;
  /** Earlier passages brought back for one message. */
  recall: number;
  clearAt: number;
  compactAt: number;
}

export function budgetFor(
  window: number,
  definition: Pick<AgentDefinition, 'max_output_bytes' | 'compact'>,
): Budget {
  const reserve = Math.floor(window / 8);
  const input = Math.floor(window - reserve - window * 0.05);
  const share = (percent: number) => Math.floor((input * percent) / 100);
  const compactAt = Math.min(input, definition.compact.trigger_tokens ?? share(80));
  return {
    window,
    reserve,
    input,
    fixed: share(15),
    resultTokens: share(20),
    resultBytes: definition.max_output_bytes ?? Math.floor(window / 2),
    briefing: share(25),
    message: share(50),
    skill: share(25),
    skills: share(35),
    ledger: share(30),
    recent: share(12),
    recall: share(8),
    clearAt: Math.min(compactAt, definition.compact.clear_tokens ?? share(60)),
    compactAt,
  };
}
