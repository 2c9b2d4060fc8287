import { sum } from '../../../core/sum';
import type { Passage } from '../../../core/workspace';
import { queryTerms, searchTerms } from '../../../formats/terms';

/** The sentences of the passages that share words with the query, best first. Rare words count most. */
export function keySentences(passages: Passage[], query: string): (Passage & { score: number })[] {
  const wanted = queryTerms(query);
  const sentences = passages.flatMap((passage) =>
    // A line break before a small letter is only wrapping.
    [
      ...passage.text.matchAll(
        /\S(?:.|\n(?=\p{Ll}))*?(?:(?<!\b\p{Lu}\p{Ll}?)[.!?](?= \p{Lu})|。|$(?!\n\p{Ll}))/gmu,
      ),
    ].map(({ 0: text, index }) => ({
      ...passage,
      line: passage.line + passage.text.slice(0, index).split('\n').length - 1,
      text,
      terms: [...new Set(searchTerms(text))].filter((term) => wanted.has(term)),
    })),
  );
  const holders = (term: string) => sentences.filter(({ terms }) => terms.includes(term)).length;
  return sentences
    .map(({ terms, ...sentence }) => ({
      ...sentence,
      score: sum(terms, (term) => Math.log(1 + sentences.length / holders(term))),
    }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score);
}
