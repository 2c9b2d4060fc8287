import { sum } from '../core/sum';
import { searchTerms } from '../formats/terms';
import type { Turn } from './turns';

/** One sentence of the user's, and how likely it is to matter in later turns. */
export interface Statement {
  turn: Turn;
  /** Its place among the sentences of the message. */
  position: number;
  /** Word for word, with the space that follows it. */
  text: string;
  /** From about 0 to 7, or `PINNED`. */
  weight: number;
}

export const PINNED = 19;
const REMEMBER = /^\s*\/remember\s+/i;

/** Of a longer message only the two ends are read. The middle is a paste, and recall finds it. */
const END_LENGTH = 3000;
const MOST_TYPED_SENTENCES = 12;
const QUESTION = /[?？؟]\P{L}*$/u;

/** A file name, a path or a quotation. Recall finds such a sentence when a message names the same thing. */
const PARTICULAR = /\w[.]\p{L}{2}|\p{Ll}\/|["“「`]/u;

const segmenter = new Intl.Segmenter(undefined, { granularity: 'sentence' });
const parsed = new WeakMap<object, { text: string; terms: string[] }[]>();

function sentencesOf(message: string, key: object) {
  const known = parsed.get(key);
  if (known) return known;
  const ends =
    message.length > END_LENGTH * 2
      ? `${message.slice(0, END_LENGTH)} …\n… ${message.slice(-END_LENGTH)}`
      : message;
  const sentences = [...segmenter.segment(ends.replace(REMEMBER, ''))]
    .filter(({ segment }) => segment.trim())
    .map(({ segment }) => ({ text: segment, terms: [...new Set(searchTerms(segment))] }));
  parsed.set(key, sentences);
  return sentences;
}

/** Tells a request that was carried out from one that stands: its words turn up in what the turn did. */
function usedUpIn({ results, attached }: Turn): (terms: string[]) => boolean {
  const called = results
    .flatMap(({ result }) => Object.values(result.args))
    .map((value) => (typeof value === 'string' ? value.slice(0, 200) : ''))
    .join(' ')
    .toLowerCase();
  const read = attached
    .flatMap(({ kind, text }) => (kind === 'map' || kind === 'earlier' ? [] : text))
    .join(' ')
    .toLowerCase();
  return (terms) =>
    terms.some((term) => term.length > 3 && called.includes(term)) ||
    terms.filter((term) => read.includes(term)).length * 2 > terms.length;
}

/**
 * Weighs each sentence by its form alone, so that it works in any language. A rule or a fact is not a
 * question, was not used up by its own turn, is short and general, and is unlike the user's others.
 */
export function statementsOf(turns: readonly Turn[], entries: readonly object[]): Statement[] {
  const messages = turns.map((turn) => ({
    turn,
    sentences: sentencesOf(turn.request, entries[turn.start] ?? turn),
  }));
  // Said twice, a sentence counts once, at its later place, or at the place where it was pinned.
  const latest = new Map<string, { terms: string[]; pinned: boolean }>();
  const keepers = new Map<string, object>();
  for (const { turn, sentences } of messages) {
    const pinned = REMEMBER.test(turn.request);
    for (const sentence of sentences) {
      const key = sentence.text.trim();
      if (latest.get(key)?.pinned && !pinned) continue;
      latest.set(key, { terms: sentence.terms, pinned });
      keepers.set(key, sentence);
    }
  }
  const uses = new Map<string, number>();
  for (const { terms } of latest.values()) {
    for (const term of terms) uses.set(term, (uses.get(term) ?? 0) + 1);
  }

  return messages.flatMap(({ turn, sentences }) => {
    const usedUp = usedUpIn(turn);
    return sentences.flatMap((sentence, position) => {
      const { text, terms } = sentence;
      if (keepers.get(text.trim()) !== sentence) return [];
      const novelty = sum(terms, (term) => 1 / (uses.get(term) ?? 1));
      const inner = position > 1 && position < sentences.length - 2;
      const weight =
        (QUESTION.test(text) ? 0 : 3) +
        (usedUp(terms) ? 0 : 1.5) +
        (PARTICULAR.test(text) ? 0 : 1.5) +
        (1.5 * novelty) / Math.max(2, terms.length) -
        Math.min(1, text.length / 250) -
        (inner && sentences.length > MOST_TYPED_SENTENCES ? 3 : 0);
      return [{ turn, position, text, weight: REMEMBER.test(turn.request) ? PINNED : weight }];
    });
  });
}
