import { tally } from '../../core/sum';
import type { Guide } from './guide';

const [MOST_FILES, LONGEST_FILE] = [3000, 20_000];
/** If none of this many files has labels, the rest are not read. */
const SAMPLE = 20;
const LABELLED = /^[-*\s]*(\p{L}[\p{L} .#]{0,24}?)\**:\**[ \t]+(\S.{0,79}?)\s*$/gmu;

/** A till prints no colons: `TOTAL    12.40`. */
const PRICED =
  /^[ \t]*(\p{L}[\p{L} ]{0,24}?)[ \t.]+(-?\p{Sc}? ?-?\d[\d.,]*[.,]\d\d(?: ?\p{Sc})?)[ \t]*\r?$/gmu;
const DATE =
  /\b(?:\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d{4}|\d\d? \p{L}{3,9} \d{4}|\p{L}{3,9} \d\d?, \d{4})\b/u;

const pairsIn = (text: string, pattern: RegExp) =>
  [...text.matchAll(pattern)].map(([, label = '', value = '']) => [label, value] as const);

/** A till slip is known by its prices. Its heading and its date have no label, so they are given one. */
function fieldsIn(text: string): Map<string, string> {
  const [labelled, priced] = [pairsIn(text, LABELLED), pairsIn(text, PRICED)];
  const pairs = [...labelled];
  const isLabelled = (part: string) => labelled.some((pair) => pair.join(': ').includes(part));
  if (priced.length > 0 && !labelled.some(([, value]) => /\d[.,]\d\d(?![.\d])/.test(value))) {
    const unlabelled = {
      'Shop or store': /\S.*/.exec(text)?.[0].trim(),
      Date: DATE.exec(text)?.[0],
    };
    for (const [label, value] of Object.entries(unlabelled))
      if (value && !isLabelled(value)) pairs.push([label, value]);
    pairs.push(...priced);
  }
  // Where a label comes twice, as in a quoted mail, the first is the file's own.
  return new Map([...pairs, ...pairs.toReversed()]);
}

export interface Records {
  /** The labels that most of the files have. */
  labels: string[];
  rows: { path: string; values: string[] }[];
}

/** Files of one pattern, such as forms or bills, as the values of their `Label: value` lines or prices. */
export async function recordsOf(guide: Guide, paths: string[]): Promise<Records | undefined> {
  if (paths.length < 3 || paths.length > MOST_FILES) return undefined;
  const read = [];
  for (const path of paths) {
    const text = (await guide.text(path))?.slice(0, LONGEST_FILE) ?? '';
    read.push({ path, own: fieldsIn(text) });
    if (read.length === SAMPLE && read.every(({ own }) => own.size < 2)) return undefined;
  }
  const counts = tally(read.flatMap(({ own }) => [...own.keys()]));
  const labels = [...counts].flatMap(([label, count]) =>
    count >= paths.length * 0.7 ? label : [],
  );
  const rows = read
    .filter(({ own }) => labels.some((label) => own.has(label)))
    .map(({ path, own }) => ({ path, values: labels.map((label) => own.get(label) ?? '') }));
  return labels.length > 1 ? { labels, rows } : undefined;
}
