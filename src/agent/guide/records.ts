import type { Guide } from './guide';

const [MOST_FILES, LONGEST_FILE] = [500, 20_000];
const LABELLED = /^[-*\s]*(\p{L}[\p{L} .#]{0,24}?)\**:\**[ \t]+(\S.{0,79}?)\s*$/gmu;

export interface Records {
  /** The labels that most of the files have. */
  labels: string[];
  rows: { path: string; values: string[] }[];
}

/** Files of one pattern, such as forms or bills, as the values of their `Label: value` lines. */
export async function recordsOf(guide: Guide, paths: string[]): Promise<Records | undefined> {
  if (paths.length < 3 || paths.length > MOST_FILES) return undefined;
  const read = [];
  for (const path of paths) {
    const text = (await guide.text(path))?.slice(0, LONGEST_FILE) ?? '';
    // Where a label comes twice, as in a quoted mail, the first is the file's own.
    const pairs = [...text.matchAll(LABELLED)].map(
      ([, label = '', value = '']) => [label, value] as const,
    );
    read.push({ path, own: new Map([...pairs, ...pairs.toReversed()]) });
  }
  const all = read.flatMap(({ own }) => [...own.keys()]);
  const labels = [...new Set(all)].filter(
    (label) => all.filter((other) => other === label).length >= paths.length * 0.7,
  );
  const rows = read
    .filter(({ own }) => labels.some((label) => own.has(label)))
    .map(({ path, own }) => ({ path, values: labels.map((label) => own.get(label) ?? '') }));
  return labels.length > 1 ? { labels, rows } : undefined;
}
