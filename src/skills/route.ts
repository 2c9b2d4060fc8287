import type { Skill } from '../core/skill';
import { fold } from '../formats/nearest';
import { substance } from '../formats/relevance';
import { searchTerms } from '../formats/terms';

/** Four letters, or two ideographs. */
const LEAST_SUBSTANCE = 0.4;
/** A one-word name shorter than this, such as `pdf` or `report`, is more often a topic than a request. */
const DISTINCTIVE_LETTERS = 8;
const LEAST_SHARED_TERMS = 3;
/** The words of a name may have this many others between them: "draft a short reply". */
const WIDEST_GAP = 3;

/** The asking part of a message: not the text that it quotes or pastes, nor the names of files. */
const askingPart = (request: string) =>
  (
    request
      .trim()
      .slice(0, 300)
      .split(/\n|: |：/)[0] ?? ''
  ).replace(/"[^"]*"|“[^”]*”|「[^」]*」|`[^`]*`|[\w@.-]*(?:[/_]|\.(?=\w))[\w/.-]*/g, ' ');

const wordsOf = (text: string): string[] => fold(text).match(/[\p{L}\p{N}]+/gu) ?? [];
const termsOf = (text: string) =>
  new Set(searchTerms(text).filter((term) => substance(term) >= LEAST_SUBSTANCE));

/** Where the name's words start and how many others stand between them, if they come in order and close. */
function findName(words: string[], name: string[]): { start: number; between: number } | undefined {
  const start = words.indexOf(name[0] ?? '');
  if (start < 0) return undefined;
  let at = start;
  for (const word of name.slice(1)) {
    const gap = words.slice(at + 1, at + 2 + WIDEST_GAP).indexOf(word);
    if (gap < 0) return undefined;
    at += gap + 1;
  }
  const between = words.slice(start, at + 1).filter((word) => !name.includes(word));
  // A bare number makes the next word a unit: "write 20 minutes".
  return /^\d+$/.test(between.join('')) ? undefined : { start, between: between.length };
}

/** A name that opens a request is an order. Further in it may be a mention: "delete the draft reply". */
function ordersByName(asked: string, skill: Skill, describedToo: boolean): boolean {
  const name = wordsOf(skill.name);
  const found = findName(wordsOf(asked), name);
  if (!found || (name.length === 1 && skill.name.length < DISTINCTIVE_LETTERS)) return false;
  if (found.start === 0) return true;
  const verbLike = name.length === 1 || found.between > 0;
  if (found.start === 1 && !/[?？]/.test(asked)) return verbLike;
  return verbLike && found.start <= WIDEST_GAP && describedToo;
}

/**
 * The one skill that a request clearly asks for. A wrong skill misleads a small model more than a
 * missing one, so any doubt, and any tie, loads none.
 */
export function clearMatch(request: string, skills: readonly Skill[]): Skill | undefined {
  const asked = askingPart(request);
  const terms = [...termsOf(asked)];
  const scored = skills.map((skill) => {
    const described = termsOf(`${skill.name.replaceAll('-', ' ')} ${skill.description}`);
    const shared = terms.filter((term) => described.has(term)).length;
    const named = ordersByName(
      asked,
      skill,
      shared > termsOf(skill.name.replaceAll('-', ' ')).size,
    );
    const paraphrased = shared >= LEAST_SHARED_TERMS && shared > terms.length * 0.6;
    return { skill, score: named || paraphrased ? shared + (named ? LEAST_SHARED_TERMS : 0) : 0 };
  });
  const [best, next] = scored.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score);
  return best && (!next || best.score > next.score + 1) ? best.skill : undefined;
}
