import type { ToolSpec } from '../../core/model';
import { jsonString } from '../grammar/json-rule';
import { either, nothing, sequence, until } from '../grammar/rules';
import { END, spell, type Piece } from '../pieces';
import { chatml, turn } from './chatml';
import type { Dialect } from './dialect';
import { callRule, readCall, readString, requiredFirst, writeCall } from './line-call';
import { signature } from './signatures';

// Given its model card's JSON format, SmolLM2 seldom stops calling tools. So calls are one line,
// and where there are tools the reply to the user is a call too.
const ANSWER = 'answer(';

function example(tool: ToolSpec): Piece[] {
  if (!tool.example) return [];
  const request = `${tool.name.replaceAll('_', ' ')}: ${Object.values(tool.example).join(', ')}`;
  const call = writeCall({ name: tool.name, args: tool.example }, [tool]);
  return [...turn('user', request), ...turn('assistant', call)];
}

// Shown calls alone, it never stops making them. So a question comes before them, and an end after.
const OPENING = [
  ...turn('user', 'bus.txt:\nFare 3, leaves 9:15\n\nWhen is the bus?'),
  ...turn('assistant', `${ANSWER}"At 9:15.")`),
];
const CLOSING = [...turn('user', 'Result:\nok'), ...turn('assistant', `${ANSWER}"Done.")`)];

function head(system: string, tools: ToolSpec[], notes: boolean, examples: number) {
  const lines = tools.map((tool) => `${signature(tool, notes, requiredFirst(tool.schema))}\n`);
  const shown = tools.filter((tool) => tool.example).slice(0, examples);
  const turns = tools.map((tool) => (shown.includes(tool) ? example(tool) : []));
  const body = ['Reply with one call:\n', ...lines, `${ANSWER}text) Reply to the user.`];
  return {
    pieces: [
      ...turn('system', system && `${system}\n\n`, ...body),
      ...(shown.length > 1 ? [OPENING, ...turns, CLOSING] : turns).flat(),
    ],
    tools: lines.map((line, index) => [line, ...(turns[index] ?? [])]),
  };
}

export const smollm2: Dialect = {
  ...chatml,
  name: 'smollm2',

  *heads(system, tools) {
    if (!tools.length) return yield { pieces: system ? turn('system', system) : [], tools: [] };
    const examples = tools.filter((tool) => tool.example).length;
    yield head(system, tools, true, examples);
    for (let count = examples; count >= 0; count--) yield head(system, tools, false, count);
  },

  result: (text) => turn('user', `Result:\n${text}`),

  reply({ text, calls }, tools) {
    if (calls.length) return [calls.map((call) => writeCall(call, tools)).join('\n')];
    return [tools.length ? `${ANSWER}${JSON.stringify(text)})` : text];
  },

  grammar({ calls, text }, tools) {
    if (!tools.length && !calls.length) return until([END, nothing]);
    const answers = text || !calls.length ? [sequence(ANSWER, jsonString, ')')] : [];
    return either(...calls.map((call) => callRule(call, [...tools, ...calls])), ...answers);
  },

  read(reply, { calls }, tools) {
    const text = spell(reply);
    if (!tools.length && !calls.length) return { text: text.trim() };
    if (text.startsWith(ANSWER)) return { text: readString(text.slice(ANSWER.length)).trim() };
    if (ANSWER.startsWith(text)) return { text: '' };
    return { text: '', call: readCall(text, [...tools, ...calls]) };
  },
};
