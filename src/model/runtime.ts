import type { Symbols } from './symbols';

export interface Vocabulary {
  /** The ids of the control tokens, by their spelling. */
  marks: ReadonlyMap<string, number>;
  /** Tokenises each text as plain text, past every control token. */
  encode(texts: string[]): Promise<number[][]>;
  decode(tokens: number[]): Promise<string>;
  /** The bytes of a token that `encode` or the runtime gave. Empty for a control token. */
  bytes(token: number): Symbols;
}

export interface Candidate {
  token: number;
  logit: number;
}

/** What the model makes of the next token. */
export interface Scores {
  /** Tokens that were found in the cache. */
  reused: number;
  passes: number;
  /** The accepted tokens within `spread` of the likeliest accepted one, likeliest first. */
  likeliest(accept: (token: number) => boolean, spread: number): Promise<Candidate[]>;
}

export interface Scoring {
  signal: AbortSignal;
  /** Tokens that are sure to be asked about, for a runtime that reports only the likeliest few. */
  wanted?: number[];
  /** How many more tokens the reply may go on for. A runtime may compute that many ahead on a guess. */
  room?: number;
  onPrefill?(done: number, total: number): void;
}

/** Runs a model on token ids, and computes only those that its cache does not hold. */
export interface Runtime {
  /** Whether the cache can drop its last tokens without being computed again. */
  rollsBack: boolean;
  score(tokens: number[], scoring: Scoring): Promise<Scores>;
  /** Puts the tokens in the cache. */
  prefill(tokens: number[], signal: AbortSignal): Promise<void>;
}

export function sharedLength(a: readonly number[], b: readonly number[]): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

/** The start that all the lists share. */
export const sharedStart = ([first = [], ...others]: readonly number[][]): number[] =>
  others.reduce((shared, list) => shared.slice(0, sharedLength(shared, list)), first);
