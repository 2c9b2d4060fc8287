import type { Piece } from '../pieces';
import { isByte, type Symbols } from '../symbols';

/** Takes one symbol. `symbols` lists those that it takes, unless it takes free text. */
export interface Taker {
  take(symbol: Symbols): Node | undefined;
  symbols?: Symbols[];
}

/**
 * A grammar is an automaton that is built only as far as the reply walks it. So nothing is compiled,
 * a schema may be recursive, and a list of 10,000 paths costs nothing until a path is written.
 */
export type Node = Taker | { branches(): Node[] } | 'done';

type Speller = (piece: Piece) => Symbols;

/** A part of a grammar: given what follows it, the node at which it starts. */
export type Rule = (next: Node, spell: Speller) => Node;

function fork(find: () => Node[]): Node {
  let branches: Node[] | undefined;
  return { branches: () => (branches ??= find()) };
}

function trie(words: Symbols[], depth: number, next: Node): Node {
  return fork(() => {
    const groups = new Map<Symbols, Symbols[]>();
    for (const word of words) {
      const symbol = word.charAt(depth);
      const group = groups.get(symbol);
      if (group) group.push(word);
      else groups.set(symbol, [word]);
    }
    const ends = groups.delete('');
    const take = (symbol: Symbols) => {
      const group = groups.get(symbol);
      return group && trie(group, depth + 1, next);
    };
    return [{ take, symbols: [...groups.keys()] }, ...(ends ? [next] : [])];
  });
}

export const literal =
  (...pieces: Piece[]): Rule =>
  (next, spell) =>
    trie([pieces.map(spell).join('')], 0, next);

/** Exactly one of the texts. */
export const words =
  (texts: readonly string[]): Rule =>
  (next, spell) =>
    trie(texts.map(spell), 0, next);

/** One byte that matches `pattern`. */
export const byte =
  (pattern: RegExp): Rule =>
  (next) => ({ take: (symbol) => (isByte(symbol) && pattern.test(symbol) ? next : undefined) });

export const sequence =
  (...rules: (Rule | string)[]): Rule =>
  (next, spell) =>
    rules.reduceRight<Node>(
      (after, rule) =>
        fork(() => [(typeof rule === 'string' ? literal(rule) : rule)(after, spell)]),
      next,
    );

export const nothing = sequence();

export const either =
  (...rules: Rule[]): Rule =>
  (next, spell) =>
    fork(() => rules.map((rule) => rule(next, spell)));

export const optional = (rule: Rule): Rule => either(rule, nothing);

export const repeated =
  (rule: Rule): Rule =>
  (next, spell) => {
    const loop: Node = fork(() => [rule(loop, spell), next]);
    return loop;
  };

export const lazy =
  (make: () => Rule): Rule =>
  (next, spell) =>
    fork(() => [make()(next, spell)]);

export const anyText = repeated(byte(/[^]/));

/** Free text up to and with the first of the `exits`, and then that exit's rule. */
export const until =
  (...exits: [Piece, Rule][]): Rule =>
  (next, spell) => {
    const ends = exits.map(([piece, rule]) => ({ text: spell(piece), rule }));
    const after = (begun: Symbols): Node => ({
      take(symbol) {
        for (let tail = begun + symbol; tail; tail = tail.slice(1)) {
          const end = ends.find(({ text }) => text === tail);
          if (end) return end.rule(next, spell);
          if (ends.some(({ text }) => text.startsWith(tail))) return after(tail);
        }
        return isByte(symbol) ? start : undefined;
      },
    });
    const start = after('');
    return start;
  };

export interface Field {
  rule: Rule;
  required: boolean;
}

/** The fields in order, with `separator` between those that are written. */
export const fields =
  (list: readonly Field[], separator: string): Rule =>
  (next, spell) => {
    let first = next;
    let later = next;
    for (const { rule, required } of list.toReversed()) {
      const [skipFirst, skipLater] = [first, later];
      const field = fork(() => [rule(skipLater, spell)]);
      const separated = literal(separator)(field, spell);
      first = required ? field : fork(() => [field, skipFirst]);
      later = required ? separated : fork(() => [separated, skipLater]);
    }
    return first;
  };
