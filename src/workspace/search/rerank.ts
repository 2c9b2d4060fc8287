import { sum } from '../../core/sum';
import type { RankedPassage } from '../../core/workspace';
import { termsOf, wordsOf } from '../../formats/terms';

/** Shares of a term's rarity, for being next to the query's previous term, or on a line with others. */
const [PHRASE, TOGETHER] = [0.4, 0.3];

/**
 * BM25 cannot tell a passage that says the thing from one with the same words scattered over ten
 * records. `rarities` holds the query's terms in order.
 */
export function rerank(
  passages: RankedPassage[],
  rarities: ReadonlyMap<string, number>,
): RankedPassage[] {
  const order = [...rarities.keys()];
  const known = new Map<string, number[]>();
  const places = (word: string) => {
    const found = known.get(word) ?? termsOf(word).map((term) => order.indexOf(term));
    known.set(word, found);
    return found;
  };
  const worth = (place: number) => rarities.get(order[place] ?? '') ?? 0;
  const total = (found: Iterable<number>) => sum(found, worth);

  function bonus(text: string): number {
    const phrased = new Set<number>();
    let together = 0;
    // A line break before a small letter is only wrapping.
    for (const sentence of text.split(/\n(?!\p{Ll})|(?<=[.!?]) /u)) {
      const found = wordsOf(sentence).flatMap(places);
      found.forEach((place, at) => {
        if (place > 0 && found.slice(Math.max(0, at - 2), at).includes(place - 1)) {
          phrased.add(worth(place) < worth(place - 1) ? place : place - 1);
        }
      });
      const distinct = new Set(found);
      together = Math.max(together, total(distinct) - Math.max(0, ...[...distinct].map(worth)));
    }
    return PHRASE * total(phrased) + TOGETHER * together;
  }

  return passages
    .map((passage) => ({ ...passage, score: passage.score + bonus(passage.text) }))
    .sort((a, b) => b.score - a.score);
}
