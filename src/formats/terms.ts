import { stemmer } from 'stemmer';
import { fold, plainLetters } from './nearest';

const UNSPACED = '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Hangul}\\p{sc=Thai}ー';
const HAS_UNSPACED = new RegExp(`[${UNSPACED}]`, 'u');
const SCRIPT_RUNS = new RegExp(`[${UNSPACED}]+|[^${UNSPACED}]+`, 'gu');
/** Joined words, such as INV-2041, max_retries or 4.2.1, are kept together. */
const WORDS = /[\p{L}\p{N}\p{M}]+(?:[-_./'’][\p{L}\p{N}\p{M}]+)*/gu;
const ASCII_WORDS = /[A-Za-z0-9]+(?:[-_./'][A-Za-z0-9]+)*/g;
const PARTS =
  /[-_./'’]|(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})|(?<=\p{L})(?=\p{N})|(?<=\p{N})(?=\p{L})/u;

/** Common verbs and nouns whose forms no suffix rule relates. */
const IRREGULAR = new Map(
  'pay paid,buy bought,sell sold,spend spent,send sent,go went gone,meet met,write wrote written,take took taken,give gave given,make made,build built,hold held,keep kept,leave left,lend lent,lose lost,win won,begin began begun,choose chose chosen,break broke broken,bring brought,come came,drive drove driven,fly flew flown,grow grew grown,lead led,run ran,speak spoke spoken,teach taught,child children,person people,woman women,man men'
    .split(',')
    .flatMap((forms) => forms.split(' ').map((form, _, [base]) => [form, base] as const)),
);

const root = (word: string) => {
  const plain = plainLetters(fold(word));
  return /^[a-z]+$/.test(plain)
    ? stemmer(IRREGULAR.get(plain) ?? plain)
    : plain.replace(/^0+(?=\d)/, '');
};

/** Overlapping pairs find a word in a script without spaces wherever it starts, with no dictionary. */
function pairs(run: string): string[] {
  const characters = [...run.normalize('NFKC')];
  const singles = characters.filter((one) => characters.length === 1 || /\p{sc=Han}/u.test(one));
  return [...characters.slice(1).map((second, index) => characters[index] + second), ...singles];
}

const KNOWN_WORDS = 50_000;
const known = new Map<string, string[]>();

/** The terms that a word is found by: its parts, and the whole if it has several. */
export function termsOf(word: string): string[] {
  let terms = known.get(word);
  if (!terms) {
    if (known.size >= KNOWN_WORDS) known.clear();
    known.set(word, (terms = analyse(word)));
  }
  return [...terms];
}

function analyse(word: string): string[] {
  if (/^\d+$/.test(word)) return [word.replace(/^0+(?=\d)/, '')];
  if (HAS_UNSPACED.test(word)) {
    return (word.match(SCRIPT_RUNS) ?? []).flatMap((run) =>
      HAS_UNSPACED.test(run) ? pairs(run) : termsOf(run),
    );
  }
  const parts = word
    .replace(/['’]s$/i, '')
    .split(PARTS)
    .filter(Boolean);
  return parts.length > 1 ? [...parts.map(root), root(parts.join(''))] : parts.map(root);
}

export const wordsOf = (text: string): string[] =>
  text.match(/[^\0-\x7f]/.test(text) ? WORDS : ASCII_WORDS) ?? [];

const GRAMMAR =
  'a about after again all also am an and any are as at be because been before being both but by can could d did do does doing done each for from get got had has have having he her here him his how i if in into is it its just ll m me might more much many must my no not of off on once only or other our out over re s shall she should so some such t than that the their them then there these they this those to too up us ve very was we were what when where which while who whom whose why will with would you your';
const STOP_TERMS = new Set(GRAMMAR.split(' ').map(root));

/** The query's terms in order, each with how much it counts. */
export function queryTerms(query: string): Map<string, number> {
  const terms = new Map<string, number>();
  for (const word of wordsOf(query)) {
    // In capitals, IT and US are names.
    const name = /^[A-Z]{2,3}$/.test(word) && /[a-z]/.test(query);
    for (const term of termsOf(word)) terms.set(term, name || !STOP_TERMS.has(term) ? 1 : 0);
  }
  const telling = [...terms].filter(([, weight]) => weight > 0);
  return new Map(telling.length ? telling : [...terms.keys()].map((term) => [term, 1]));
}

/** Every term of a text in order, without the words that only hold a sentence together. */
export const searchTerms = (text: string): string[] =>
  wordsOf(text)
    .flatMap(termsOf)
    .filter((term) => !STOP_TERMS.has(term));
