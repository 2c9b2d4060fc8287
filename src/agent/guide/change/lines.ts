import { fold } from '../../../formats/nearest';
import { quotedIn, wordsIn } from '../spans';
import { isBinary, isPackedDocument } from '../../../formats/file-kind';
import { queryTerms, searchTerms, wordsOf } from '../../../formats/terms';
import { stemOf } from '../../briefing/mentions';
import type { Guide } from '../guide';
import { filesDiscussed } from '../history';
import { searchFor } from '../read/sources';

/** A longer line is edited a sentence at a time. */
const LONG_LINE = 160;
const MOST_FILES = 4;

/** A line of a file, or a sentence of a long line. */
export interface Line {
  path: string;
  /** Where it starts in the file's text. */
  at: number;
  text: string;
  /** The heading, section or enclosing key that it stands under. */
  section: string;
}

export interface ScoredLine extends Line {
  score: number;
  /** The message's terms that it or its section holds. */
  terms: string[];
}

export const isEditable = (path: string): boolean => !isPackedDocument(path) && !isBinary(path);
export const isHeading = (text: string): boolean => /^#{1,6} |^\[[^\]]+\]\s*$/.test(text);

export function linesOf(path: string, text: string): Line[] {
  const lines: Line[] = [];
  let heading = '';
  let parents: { indent: number; text: string }[] = [];
  for (const { 0: line, index } of text.matchAll(/[^\r\n]*\S[^\r\n]*/g)) {
    const indent = line.search(/\S/);
    parents = parents.filter((parent) => parent.indent < indent);
    const section = isHeading(line)
      ? ''
      : (parents.findLast((parent) => /\p{L}/u.test(parent.text))?.text ?? heading);
    if (isHeading(line)) heading = line;
    parents.push({ indent, text: line.trim() });
    const pieces =
      line.length > LONG_LINE
        ? line.matchAll(/\S.*?(?:[.!?。](?=\s|$)|$)/g)
        : [{ 0: line, index: 0 }];
    for (const piece of pieces)
      lines.push({ path, at: index + piece.index, text: piece[0], section });
  }
  return lines;
}

/** The files that a change may be meant for: those named, else the likeliest few. */
export async function filesToChange(guide: Guide): Promise<string[]> {
  const { files, near } = guide.mentions;
  if (files.length > 0) return files;
  const found = (await searchFor(guide)).map(({ path }) => path);
  const likely = new Set([...filesDiscussed(guide).slice(-1), ...near.slice(0, 2), ...found]);
  return [...likely].filter(isEditable).slice(0, MOST_FILES);
}

/** A code such as `AB-12` is one term: its parts are shared by every other code. */
const keyTerms = (text: string) =>
  wordsOf(text).flatMap((word) => searchTerms(word).slice(/\d/.test(word) ? -1 : 0));

/** The lines that share words with `wanted`, best first. Rare words count most. */
export async function rankLines(
  guide: Guide,
  paths: string[],
  wanted: string,
): Promise<ScoredLine[]> {
  const weights = queryTerms(wanted);
  const holding = (text: string) =>
    [...new Set(keyTerms(text))].filter((term) => weights.has(term));
  const texts = await Promise.all(
    paths.map(async (path) => linesOf(path, (await guide.text(path)) ?? '')),
  );
  const lines = texts.flat().map((line) => ({ line, own: holding(line.text) }));
  const counts = new Map<string, number>();
  for (const term of lines.flatMap(({ own }) => own)) counts.set(term, (counts.get(term) ?? 0) + 1);
  const worth = (terms: string[]) =>
    terms.reduce((sum, term) => sum + Math.log(1 + lines.length / (counts.get(term) ?? 1)), 0);
  const recent = filesDiscussed(guide).at(-1);
  const quoted = quotedIn(wanted).filter((text) => text.trim());
  const spelled = new Set(wordsIn(fold(wanted)));
  return lines
    .filter(({ own }) => own.length > 0)
    .map(({ line, own }) => {
      // The words that name the file say nothing about the line.
      const naming = holding(stemOf(line.path));
      const above = holding(line.section).filter(
        (term) => !own.includes(term) && !naming.includes(term),
      );
      const telling = own.filter((term) => !naming.includes(term));
      const file = naming.length > 0 || line.path === recent ? 1.3 : 1;
      // A word as the user spelled it counts for more than another form of it, and a quotation most.
      const exact = wordsIn(fold(line.text))
        .filter((word) => spelled.has(word))
        .flatMap(holding);
      const bonus =
        0.5 * worth(telling.filter((term) => exact.includes(term))) +
        (quoted.some((text) => line.text.includes(text)) ? 20 : 0);
      const score =
        (worth(telling) + bonus + 0.1 + worth(above)) * file * (isHeading(line.text) ? 0.6 : 1);
      return { ...line, score, terms: [...telling, ...above] };
    })
    .sort((a, b) => b.score - a.score);
}

/** The arguments of an edit_file call that replaces this one place, with enough around it to be unique. */
export async function editArguments(
  guide: Guide,
  { path, at, text }: Omit<Line, 'section'>,
  replacement: string | undefined,
) {
  const whole = (await guide.text(path)) ?? '';
  let [start, end] = [at, at + text.length];
  // A line that is taken out takes its line break with it.
  if (replacement === undefined) {
    const ownLine = start === 0 || whole[start - 1] === '\n';
    const after = (ownLine ? /^\r?\n/ : /^ /).exec(whole.slice(end, end + 2))?.[0].length ?? 0;
    end += after;
    if (!after)
      start -= /(?:\r?\n| )$/.exec(whole.slice(Math.max(0, start - 2), start))?.[0].length ?? 0;
  }
  let [from, to] = [start, end];
  const isUnique = (part: string) => whole.indexOf(part) === whole.lastIndexOf(part);
  while (!isUnique(whole.slice(from, to))) {
    if (from > 0) from = from > 1 ? whole.lastIndexOf('\n', from - 2) + 1 : 0;
    else to = whole.indexOf('\n', to + 1) + 1 || whole.length;
  }
  const new_string = whole.slice(from, start) + (replacement ?? '') + whole.slice(end, to);
  return { path, old_string: whole.slice(from, to), new_string };
}
