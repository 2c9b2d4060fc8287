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

/** Whether the words hold the name's in order, close together, and near the start, where the verb is. */
function saysName(words: string[], name: string[]): boolean {
  let at = words.indexOf(name[0] ?? '');
  if (at < 0 || (name.length === 1 && at > WIDEST_GAP)) return false;
  for (const word of name.slice(1)) {
    const gap = words.slice(at + 1, at + 2 + WIDEST_GAP).indexOf(word);
    if (gap < 0) return false;
    at += gap + 1;
  }
  return true;
}

/**
 * The one skill that a request clearly asks for. A wrong skill misleads a small model more than a
 * missing one, so any doubt, and any tie, loads none.
 */
export function clearMatch(request: string, skills: readonly Skill[]): Skill | undefined {
  const asked = askingPart(request);
  const words = wordsOf(asked);
  const terms = [...termsOf(asked)];
  const scored = skills.map((skill) => {
    const described = termsOf(`${skill.name.replaceAll('-', ' ')} ${skill.description}`);
    const shared = terms.filter((term) => described.has(term)).length;
    const name = wordsOf(skill.name);
    const distinctive = name.length > 1 || skill.name.length >= DISTINCTIVE_LETTERS;
    const named = distinctive && saysName(words, name);
    const paraphrased = shared >= LEAST_SHARED_TERMS && shared > terms.length * 0.6;
    return { skill, score: named || paraphrased ? shared + (named ? LEAST_SHARED_TERMS : 0) : 0 };
  });
  const [best, next] = scored.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score);
  return best && (!next || best.score > next.score + 1) ? best.skill : undefined;
}
