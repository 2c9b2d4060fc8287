import { byte, either, literal, nothing, optional, sequence, until } from '../grammar/rules';
import { END, mark, spell, type Piece } from '../pieces';
import type { Dialect } from './dialect';
import { jsonCall } from './json-call';
import { declarations } from './signatures';

const BEGIN = mark('<|begin_of_text|>');
const [OPEN, CLOSE] = [mark('<|start_header_id|>'), mark('<|end_header_id|>')];
const STOP = mark('<|eot_id|>');
const CALL = mark('<|python_tag|>');
const stops = [STOP.mark, '<|eom_id|>', '<|end_of_text|>'];

// The wording is that of the family's chat template, on which the models were trained.
const BEFORE_TOOLS =
  'You have access to the following functions. To call a function, please respond with JSON for ' +
  'a function call.Respond in the format {"name": function name, "parameters": dictionary of ' +
  'argument name and its value}.Do not use variables.\n\n';

function dates(): string {
  const today = new Date().toUTCString().slice(5, 16);
  return `Cutting Knowledge Date: December 2023\nToday Date: ${today}\n\n`;
}

const header = (role: string): Piece[] => [OPEN, role, CLOSE, '\n\n'];
const turn = (role: string, ...body: Piece[]): Piece[] => [...header(role), ...body, STOP];
const format = jsonCall('parameters');

export const llama3: Dialect = {
  name: 'llama3.2',
  marks: [BEGIN.mark, OPEN.mark, CLOSE.mark, CALL.mark, ...stops],
  stops,
  opening: header('assistant'),
  closing: [STOP],

  *heads(system, tools) {
    if (!tools.length)
      return yield { pieces: [BEGIN, ...turn('system', dates(), system)], tools: [] };
    for (const { lines, compact } of declarations(tools, (tool) => JSON.stringify(tool, null, 4))) {
      const declared = lines.map((line) => [line, compact ? '\n' : '\n\n']);
      const body = [dates(), BEFORE_TOOLS, ...declared.flat(), compact ? '\n' : '', system];
      const pieces = [BEGIN, ...turn('system', 'Environment: ipython\n', ...body)];
      yield { pieces, tools: declared };
    }
  },

  user: (text) => turn('user', text),
  result: (text) => turn('ipython', JSON.stringify(text)),
  reply: ({ text, calls }) => [calls.length ? calls.map(format.write).join('\n') : text],

  grammar({ calls, text }) {
    const rest = until([END, nothing]);
    if (!calls.length) return rest;
    const call = format.rule(calls);
    // Nothing but its first character marks a call, so text may not start with one.
    const prose = either(literal(END), sequence(byte(/[^{]/), rest));
    return text ? either(sequence(optional(literal(CALL)), call), prose) : call;
  },

  read(reply, { calls }) {
    const tagged = typeof reply[0] === 'object' && reply[0].mark === CALL.mark;
    const text = spell(tagged ? reply.slice(1) : reply);
    const isCall = calls.length > 0 && text.startsWith('{');
    return isCall ? { text: '', call: format.read(text) } : { text: text.trim() };
  },
};
