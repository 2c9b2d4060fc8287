import { literal, nothing, sequence, until, type Rule } from '../grammar/rules';
import { END, mark, spell, type Piece } from '../pieces';
import type { Call } from '../../core/model';
import type { Dialect, Step } from './dialect';

const OPEN = mark('<tool_call>');
const CLOSE = mark('</tool_call>');

/** How the inside of the tags is written. */
export interface CallFormat {
  write(call: Call): string;
  rule(calls: Step['calls']): Rule;
  read(text: string, calls: Step['calls']): Call;
}

export const callMarks = [OPEN.mark, CLOSE.mark];

/** Replies that are text, then perhaps `gap` and a call between `<tool_call>` tags. */
export const taggedCalls = (
  format: CallFormat,
  gap: string,
): Pick<Dialect, 'reply' | 'grammar' | 'read'> => ({
  reply: ({ text, calls }) => [
    text,
    ...calls.flatMap((call, index): Piece[] => [
      index ? '\n' : text && gap,
      OPEN,
      `\n${format.write(call)}\n`,
      CLOSE,
    ]),
  ],

  grammar({ calls, text }) {
    if (!calls.length) return until([END, nothing]);
    const call = sequence('\n', format.rule(calls), '\n', literal(CLOSE));
    return text ? until([END, nothing], [OPEN, call]) : sequence(literal(OPEN), call);
  },

  read(reply, { calls }) {
    const is = (name: string) => (piece: Piece) => typeof piece !== 'string' && piece.mark === name;
    const start = calls.length ? reply.findIndex(is(OPEN.mark)) : -1;
    if (start < 0) return { text: spell(reply).trim() };
    const end = reply.findLastIndex(is(CLOSE.mark));
    const body = spell(reply.slice(start + 1, end > start ? end : undefined));
    return { text: spell(reply.slice(0, start)).trim(), call: format.read(body, calls) };
  },
});
