import type { Reply } from '../core/model';
import type { Codec } from './codec';
import type { Draft } from './draft';
import { forcedFrom, Position } from './grammar/position';
import type { Rule } from './grammar/rules';
import { watchRepetition } from './repetition';
import { sharedStart } from './runtime';
import type { Sampler } from './sampler';
import { isByte, type Symbols } from './symbols';

/** Past this many ways to go on, forced text is treated as if free text followed it. */
const MOST_BRANCHES = 40;
const LOOKAHEAD = 12;

/**
 * The tokens that the model need not be asked for, and the natural ones to follow them. Where the
 * forced text may end inside a token (` "` before `./a`), that token is left to the model, which
 * writes badly after a split one.
 */
async function lookAhead(position: Position, codec: Codec) {
  const { text, end } = forcedFrom(position);
  const choices = end.done ? [''] : end.choices();
  const known = choices && choices.length <= MOST_BRANCHES;
  if (!known && !text) return { forced: [] };
  const branches = (known ? choices : ['']).map((symbol) => {
    const next = end.after(symbol);
    return text + symbol + (next ? forcedFrom(next, LOOKAHEAD).text : '');
  });
  const encoded = await codec.encode(branches.map((branch) => codec.pieces(branch)));
  const tokens = sharedStart(encoded);
  const safe = known || !isByte(text.slice(-1)) ? tokens : tokens.slice(0, -1);
  // A tokenizer may normalise text, and the forced bytes may start in the middle of a character.
  let at = 0;
  const stray = safe.findIndex((token) => {
    const symbols = codec.symbolsOf(token);
    at += symbols.length;
    return !symbols || !text.startsWith(symbols, at - symbols.length);
  });
  const forced = stray < 0 ? safe : safe.slice(0, stray);
  return { forced, next: encoded.flatMap((branch) => branch[forced.length] ?? []) };
}

interface Task {
  rule: Rule;
  maxTokens: number;
  /** The length of a lead at the start of `rule`, whose tokens do not count towards `maxTokens`. */
  lead?: number;
  onWritten(symbols: Symbols): void;
}

/** Writes on in `draft` until the rule is met. */
export async function write(
  draft: Draft,
  codec: Codec,
  sample: Sampler,
  { rule, maxTokens, lead = 0, onWritten }: Task,
): Promise<{ written: Symbols; finish: Reply['finish'] }> {
  const circling = watchRepetition<number>();
  let position = new Position([rule('done', codec.spell)]);
  let [written, count] = ['', 0];

  function advance(token: number, as: 'generated' | 'forced') {
    const symbols = codec.symbolsOf(token);
    position = position.after(symbols) ?? position;
    written += symbols;
    if (written.length > lead) count++;
    // The closing of a message supplies the end-of-turn token.
    if (codec.endsTurn(token)) draft.usage.generated++;
    else draft.add([token], as);
  }

  for (;;) {
    if (draft.signal.aborted && !position.done) return { written, finish: 'aborted' };
    const { forced, next } = await lookAhead(position, codec);
    for (const token of forced) advance(token, 'forced');
    if (position.done) return { written, finish: 'stop' };
    if (count >= maxTokens || draft.room <= 0) return { written, finish: 'length' };
    const scores = await draft.score({ wanted: next, room: draft.room });
    if (!scores) return { written, finish: 'aborted' };
    const token = await sample(scores, (id) => position.after(codec.symbolsOf(id)) !== undefined);
    advance(token, 'generated');
    onWritten(written);
    if (!position.done && circling(token)) return { written, finish: 'repetition' };
  }
}
