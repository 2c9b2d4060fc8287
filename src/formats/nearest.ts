import { distance } from 'fastest-levenshtein';

/** Lower case and without accents, for comparing what people type with what is stored. */
export const fold = (text: string): string =>
  text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();

const LETTERS: Record<string, string> = {
  ß: 'ss',
  ø: 'o',
  æ: 'ae',
  œ: 'oe',
  ł: 'l',
  đ: 'd',
  ı: 'i',
};

/** Spells out the lower-case Latin letters that are not a plain letter with an accent. */
export const plainLetters = (text: string): string =>
  text.replace(/[ßøæœłđı]/g, (letter) => LETTERS[letter] ?? letter);

/** 1 for the same folded text, falling to 0. Text that contains the other is always fairly near. */
export function similarity(a: string, b: string): number {
  const [x, y] = [fold(a), fold(b)];
  const longer = Math.max(x.length, y.length, 1);
  const edits = 1 - distance(x, y) / longer;
  const contained = Math.min(x.length, y.length) > 2 && (x.includes(y) || y.includes(x));
  return contained ? 0.6 + 0.4 * edits : edits;
}

/** The candidates most like `wanted`, nearest first, leaving out those that are not like it at all. */
export function nearest(wanted: string, candidates: Iterable<string>, count = 3): string[] {
  return [...candidates]
    .map((text) => ({ text, score: similarity(wanted, text) }))
    .filter(({ score }) => score >= 0.4)
    .sort((a, b) => b.score - a.score)
    .slice(0, count)
    .map(({ text }) => text);
}
