import type { Model } from '../core/model';
import { Codec } from './codec';
import { qwen3 } from './dialects/qwen';
import { PromptEncoder } from './prompt-encoder';
import type { Vocabulary } from './runtime';

/** A word, a digit, a short run of punctuation or any other character is about one token. */
const TOKEN = /[ _]?[A-Za-z]{1,9}| ?[!-/:-@[-`{-~]{1,3}\n*|\n+|[^]/gu;

/** It has as many tokens as a real one, roughly, and they all mean nothing. */
const vocabulary: Vocabulary = {
  marks: new Map(qwen3.marks.map((name, token) => [name, token])),
  encode: async (texts) => texts.map((text) => text.match(TOKEN)?.map(() => 0) ?? []),
  decode: async () => '',
  bytes: () => '',
};

const encoder = new PromptEncoder(qwen3, new Codec(qwen3, vocabulary), 'estimate');

/** A prompt in the default model's dialect, for the editor while no model is loaded. */
export const estimator: Pick<Model, 'family' | 'measure' | 'render'> = {
  family: qwen3.name,
  measure: (prompt) => encoder.measure(prompt),
  render: (prompt) => encoder.render(prompt),
};
