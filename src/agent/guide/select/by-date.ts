import { nameOf } from '../../../core/path';
import { monthsIn } from '../../../formats/months';
import type { Guide } from '../guide';
import { comparisonMeant } from '../period';
import { valuesInside } from './values-inside';

export const DATE_IN_NAME =
  /(?<!\d)((?:19|20)\d\d)(?:[-_.]?(0[1-9]|1[0-2])(?:[-_.]?([0-3]\d))?)?(?!\d)/;
const NAMES = { '=': 'in', '>': 'after', '>=': 'in or after', '<': 'before', '<=': 'in or before' };

/** The files whose names, or else texts, carry a date in the period that the words name, if they name one. */
export async function inPeriod(guide: Guide, words: string, paths: string[], byContent: boolean) {
  const [named, ...years] = words.matchAll(new RegExp(DATE_IN_NAME, 'g'));
  const [month, ...months] = monthsIn(words);
  const wanted = [
    named?.[1],
    named?.[2] ?? (month && String(month.month).padStart(2, '0')),
    named?.[3],
  ];
  if (!(named ?? month) || years.length + months.length > 0) return undefined;
  const datedBy = (textOf: (path: string) => string | undefined) =>
    paths.flatMap((path) => {
      const own = DATE_IN_NAME.exec(textOf(path) ?? '')?.slice(1);
      const parts = wanted.flatMap((part, at) => (part ? [own?.[at]] : []));
      return parts.every(Boolean) ? { path, date: parts.join('-') } : [];
    });
  let dated = datedBy(nameOf);
  if (byContent && dated.length < paths.length / 2) {
    const inside = await valuesInside(guide, paths);
    if (inside.size > dated.length) dated = datedBy((path) => inside.get(path));
  }
  if (dated.length < 2) return undefined;
  const [sign, date] = [await comparisonMeant(guide, words), wanted.filter(Boolean).join('-')];
  const order = (other: string) => (other < date ? '<' : other > date ? '>' : '=');
  return {
    paths: dated.filter((each) => sign.includes(order(each.date))).map(({ path }) => path),
    words: [named?.[0], month?.word].filter(Boolean).join(' '),
    condition: `dated ${NAMES[sign]} ${named ? date : month?.word}`,
  };
}
