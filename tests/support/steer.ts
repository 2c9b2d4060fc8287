import { Codec } from '../../src/model/codec';
import { marked } from '../../src/model/pieces';
import { sharedLength } from '../../src/model/runtime';

/**
 * Given the tokens of a reply so far, the token that goes on towards `raw` and then ends the turn.
 * In `raw`, the spelling of a control token is that token.
 */
export async function steerTowards(raw, dialect, vocabulary) {
  const codec = new Codec(dialect, vocabulary);
  const encode = async (pieces) => (await codec.encode([pieces]))[0];
  const spelled = (tokens) => tokens.map((token) => codec.symbolsOf(token)).join('');
  const tokens = await encode(marked(raw, dialect.marks));
  const end = vocabulary.marks.get(dialect.stops[0]);
  async function next(written) {
    if (sharedLength(written, tokens) === written.length) return tokens[written.length] ?? end;
    const rest = spelled(tokens).slice(spelled(written).length);
    return (await encode(codec.pieces(rest)))[0] ?? end;
  }
  return { tokens, next };
}

/** What a thinking model's reply starts with when thinking is off. */
export const noThoughts = (dialect) => (dialect.thinking ? '<think>\n\n</think>\n\n' : '');
