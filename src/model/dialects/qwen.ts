import type { ToolSpec } from '../../core/model';
import { spacedJson } from '../grammar/json-rule';
import { mark, marked, type Piece } from '../pieces';
import { chatml, turn } from './chatml';
import type { Dialect, Head } from './dialect';
import { jsonCall } from './json-call';
import { declarations } from './signatures';
import { callMarks, taggedCalls } from './tagged-calls';

// The wording is that of the family's chat template, on which the models were trained.
const BEFORE_TOOLS =
  '# Tools\n\nYou may call one or more functions to assist with the user query.\n\n' +
  'You are provided with function signatures within <tools></tools> XML tags:\n<tools>\n';
const AFTER_TOOLS =
  '</tools>\n\nFor each function call, return a json object with function name and arguments ' +
  'within <tool_call></tool_call> XML tags:\n' +
  '<tool_call>\n{"name": <function-name>, "arguments": <args-json-object>}\n</tool_call>';

/** The heads of a dialect that calls tools as Qwen does, given how it frames a system message. */
export const headsFramedBy = (frame: (...body: Piece[]) => Piece[]) =>
  function* (system: string, tools: ToolSpec[]): Generator<Head> {
    if (!tools.length) return yield { pieces: system ? frame(system) : [], tools: [] };
    for (const { lines, compact } of declarations(tools, spacedJson)) {
      const declared = lines.map((line) => [`${line}\n`]);
      const before = compact ? '# Tools\n\n<tools>\n' : BEFORE_TOOLS;
      const body = [before, ...declared.flat(), ...marked(AFTER_TOOLS, callMarks)];
      yield { pieces: frame(system && `${system}\n\n`, ...body), tools: declared };
    }
  };

const [OPEN, CLOSE] = [mark('<tool_response>'), mark('</tool_response>')];

export const qwen25: Dialect = {
  ...chatml,
  ...taggedCalls(jsonCall('arguments'), '\n'),
  name: 'qwen2.5',
  marks: [...chatml.marks, ...callMarks, OPEN.mark, CLOSE.mark],
  heads: headsFramedBy((...body) => turn('system', ...body)),
  result: (text, { first, last }) => [
    ...(first ? turn('user').slice(0, 2) : ['\n']),
    OPEN,
    `\n${text}\n`,
    CLOSE,
    ...(last ? chatml.closing : []),
  ],
};

export const qwen3: Dialect = {
  ...qwen25,
  name: 'qwen3',
  marks: [...qwen25.marks, '<think>', '</think>'],
  thinking: { open: mark('<think>'), close: mark('</think>') },
};
