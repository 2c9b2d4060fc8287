import { fold } from './nearest';
import { searchTerms } from './terms';

const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]/u;

/** From 0 to 1. In every language short words say least, so no list of stop words is needed. */
export function substance(term: string): number {
  const letters = term.length * (UNSPACED.test(term) || /\d/.test(term) ? 3 : 1);
  return (Math.min(6, letters) / 6) ** 2;
}

/** Finds the term at the start of a word in folded text, which then needs no tokenising. */
function finder(term: string): RegExp {
  // Stemming turns a final y into i.
  const stem = /^[a-z]{3,}i$/.test(term)
    ? `${term.slice(0, -1)}[iy]`
    : term.replace(/[^\p{L}\p{N}]/gu, '.');
  const whole = /\d$/.test(term) ? '(?!\\d)' : term.length < 4 ? '(?![a-z])' : '';
  return new RegExp(UNSPACED.test(term) ? stem : `(?<![a-z\\d])${stem}${whole}`, 'u');
}

/** For each folded text, how much of the query it holds, from 0 to 1. Rare and long words count most. */
export function coverage(query: string, folded: readonly string[]): number[] {
  const terms = [...new Set(searchTerms(query.slice(0, 2000)).map(fold))].slice(0, 60);
  const scores = folded.map(() => 0);
  let whole = 0;
  for (const term of terms) {
    const pattern = finder(term);
    const hits = folded.flatMap((text, i) => (pattern.test(text) ? [i] : []));
    const weight = substance(term) * Math.log(1 + folded.length / Math.max(1, hits.length));
    whole += weight;
    for (const i of hits) scores[i] = (scores[i] ?? 0) + weight;
  }
  return scores.map((score) => score / (whole || 1));
}
