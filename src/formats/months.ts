import { fold } from './nearest';

const LANGUAGES = 'en de fr es it pt nl sv da nb fi pl cs tr ru'.split(' ');

let months: Map<string, number> | undefined;

/** The month, from 1, that a word names in full or in short, in any of the common languages. */
export function monthNamed(word: string): number | undefined {
  if (!months) {
    months = new Map([
      ['sept', 9],
      ['mrz', 3],
      ['maerz', 3],
    ]);
    for (const language of LANGUAGES) {
      for (const month of ['long', 'short'] as const) {
        const format = new Intl.DateTimeFormat(language, {
          month,
          day: 'numeric',
          timeZone: 'UTC',
        });
        for (let index = 0; index < 12; index++) {
          const parts = format.formatToParts(Date.UTC(2001, index, 15));
          const name = fold(parts.find(({ type }) => type === 'month')?.value ?? '').replace(
            '.',
            '',
          );
          if (!months.has(name)) months.set(name, index + 1);
        }
      }
    }
  }
  return months.get(fold(word));
}

/** The months that a sentence names. "may", "set" and "out" are also words, so a short name needs a capital. */
export const monthsIn = (text: string): { word: string; month: number }[] =>
  [...text.matchAll(/\p{L}{3,}/gu)].flatMap(({ 0: word, index }) => {
    const month = monthNamed(word);
    return month && (word.length > 3 || (index > 0 && /^\p{Lu}/u.test(word)))
      ? [{ word, month }]
      : [];
  });

const DATED =
  /(?<!\d)((?:19|20)\d\d)[-_.](\d\d)(?:[-_.](\d\d))?(?!\d)|(?:\b(\d\d?)\p{L}{0,2}\.? )?(\p{L}{3,})\.? (?:(\d\d?)\p{L}{0,2}, )?((?:19|20)\d\d)\b/gu;

/** The dates in a text that can be read in only one way, as ISO dates. A missing day is 00. */
export const datesIn = (text: string): string[] =>
  [...text.matchAll(DATED)].flatMap(([, year, month, day, before, name, after, namedYear]) => {
    const parts = name ? [namedYear, monthNamed(name), before ?? after] : [year, month, day];
    return parts[1] ? parts.map((part) => String(part ?? 0).padStart(2, '0')).join('-') : [];
  });
