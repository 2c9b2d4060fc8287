import type { Prompt, PromptCost } from '../core/model';
import { qwen3 } from '../model/dialects/qwen';
import type { Piece } from '../model/pieces';

/** A word, a digit, a short run of punctuation or any other character is about one token. */
const TOKEN = /[ _]?[A-Za-z]{1,9}| ?[!-/:-@[-`{-~]{1,3}\n*|\n+|[^]/gu;

const count = (pieces: Piece[]) =>
  pieces.reduce<number>(
    (sum, piece) => sum + (typeof piece === 'string' ? (piece.match(TOKEN)?.length ?? 0) : 1),
    0,
  );

/** The fixed cost in the default model's dialect, for the editor to show while no tokenizer is loaded. */
export function estimateFixedCost({ system, tools, fixedLimit }: Prompt): PromptCost {
  let cost: PromptCost = { system: 0, tools: [], messages: [], total: 0 };
  for (const head of qwen3.heads(system, tools)) {
    const total = count([...head.pieces, ...qwen3.opening]);
    const each = head.tools.map(count);
    cost = { system: each.reduce((rest, n) => rest - n, total), tools: each, messages: [], total };
    if (total <= fixedLimit) break;
  }
  return cost;
}
