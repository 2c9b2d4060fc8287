import type { Dialect } from './dialect';
import { llama3 } from './llama3';
import { qwen25, qwen3 } from './qwen';
import { qwen35 } from './qwen35';
import { smollm2 } from './smollm2';

const SMOLLM2_ONLY = '<gh_stars>';

/** The control tokens worth asking a server about. */
export const knownMarks = [...qwen3.marks, ...llama3.marks, SMOLLM2_ONLY];

/**
 * The dialect of a model with these control tokens. Qwen's generations share theirs, so `hint`
 * tells them apart: the chat template, or MLC's name for the architecture.
 */
export function recognise(marks: ReadonlyMap<string, number>, hint: string): Dialect | undefined {
  if (marks.has('<|start_header_id|>')) return llama3;
  if (!marks.has('<|im_start|>')) return undefined;
  if (marks.has(SMOLLM2_ONLY)) return smollm2;
  if (!marks.has('<think>')) return qwen25;
  if (/<function=|^qwen3_5/.test(hint)) return qwen35;
  return /enable_thinking|^qwen3/.test(hint) ? qwen3 : qwen25;
}
