import type { Call, Message, Shape, ToolSpec } from '../../core/model';
import type { Rule } from '../grammar/rules';
import type { Mark, Piece } from '../pieces';

/** One way to write the system message and declare the tools. */
export interface Head {
  pieces: Piece[];
  /** The part of `pieces` that each tool is charged for. */
  tools: Piece[][];
}

export type Step = Extract<Shape, { kind: 'step' }>;

interface Reading {
  text: string;
  call?: Call;
}

/** How one family of models writes a chat. Everywhere, `tools` are those that the prompt declares. */
export interface Dialect {
  name: string;
  /** Its control tokens. One that a model lacks is written as text. */
  marks: string[];
  /** The marks with which a model ends its turn. */
  stops: string[];
  /** What comes before a reply. */
  opening: Piece[];
  /** What comes after a reply. */
  closing: Piece[];
  /** The marks around a thinking model's thoughts. */
  thinking?: { open: Mark; close: Mark };
  /** Fullest first. The first that fits the fixed cost is used, or else the last. */
  heads(system: string, tools: ToolSpec[]): Iterable<Head>;
  user(text: string): Piece[];
  /** `first` and `last` tell its place among the results of one reply. */
  result(text: string, place: { first: boolean; last: boolean }): Piece[];
  reply(message: Extract<Message, { role: 'assistant' }>, tools: ToolSpec[]): Piece[];
  /** The replies that a step allows. */
  grammar(step: Step, tools: ToolSpec[]): Rule;
  /** Reads a reply, whole or as far as it is written. It never throws. */
  read(reply: Piece[], step: Step, tools: ToolSpec[]): Reading;
}

export const unreadable = (name = ''): Call => ({
  name,
  args: {},
  fault: 'The call could not be read.',
});
