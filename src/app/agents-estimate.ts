import type { Model, Prompt } from '../core/model';
import { qwen3 } from '../model/dialects/qwen';
import { spell, type Piece } from '../model/pieces';

/** A word, a digit, a short run of punctuation or any other character is about one token. */
const TOKEN = /[ _]?[A-Za-z]{1,9}| ?[!-/:-@[-`{-~]{1,3}\n*|\n+|[^]/gu;

const count = (pieces: Piece[]) =>
  pieces.reduce<number>(
    (sum, piece) => sum + (typeof piece === 'string' ? (piece.match(TOKEN)?.length ?? 0) : 1),
    0,
  );

function fittingHead({ system, tools, fixedLimit }: Prompt) {
  let fitting: { pieces: Piece[]; tools: Piece[][] } = { pieces: [], tools: [] };
  for (const head of qwen3.heads(system, tools)) {
    fitting = { ...head, pieces: [...head.pieces, ...qwen3.opening] };
    if (count(fitting.pieces) <= fixedLimit) break;
  }
  return fitting;
}

/** The fixed part of a prompt in the default model's dialect, for the editor while no model is loaded. */
export const estimator: Pick<Model, 'family' | 'measure' | 'render'> = {
  family: qwen3.name,
  measure(prompt) {
    const head = fittingHead(prompt);
    const [total, tools] = [count(head.pieces), head.tools.map(count)];
    const system = tools.reduce((rest, tokens) => rest - tokens, total);
    return Promise.resolve({ system, tools, messages: [], total });
  },
  render: (prompt) => Promise.resolve(spell(fittingHead(prompt).pieces)),
};
