import { stemOf } from '../../../core/path';
import { sum, tally } from '../../../core/sum';
import { isTableFile } from '../../../core/tables';
import { fold } from '../../../formats/nearest';
import { quotedIn, wordsIn } from '../spans';
import { isBinary, isPackedDocument } from '../../../formats/file-kind';
import { queryTerms, searchTerms, wordsOf } from '../../../formats/terms';
import type { Guide, Outcome } from '../guide';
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
export const isHeader = ({ path, at }: Line): boolean => at === 0 && isTableFile(path);
export const isHeading = (text: string): boolean => /^#{1,6} |^\[[^\]]+\]\s*$/.test(text);

export const LIST_MARKER = /^(\s*(?:[-*+•] (?:\[.\] )?|(\d+)[.)] ))/;

export function linesOf(path: string, text: string, { sentences = true } = {}): Line[] {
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
      sentences && line.length > LONG_LINE
        ? line.matchAll(/\S.*?(?:[.!?。](?=\s|$)|$)/g)
        : [{ 0: line, index: 0 }];
    for (const piece of pieces)
      lines.push({ path, at: index + piece.index, text: piece[0], section });
  }
  return lines;
}

/** Those of the files whose whole name, but for its extension, is among the words. */
export function spokenOf(paths: string[], words: string): string[] {
  const said = new Set(searchTerms(words));
  return paths.filter((path) => {
    const terms = searchTerms(stemOf(path));
    return terms.length > 0 && terms.every((term) => said.has(term));
  });
}

/** The files that a change may be meant for: those named, else the likeliest few. */
export async function filesToChange(guide: Guide): Promise<string[]> {
  const { files, near } = guide.mentions;
  if (files.length > 0) return files;
  const found = (await searchFor(guide)).map(({ path }) => path);
  const likely = new Set([
    ...filesDiscussed(guide).slice(-1),
    ...near.slice(0, 2),
    ...spokenOf(guide.paths, guide.mentions.rest),
    ...found,
  ]);
  return [...likely].filter(isEditable).slice(0, MOST_FILES);
}

/** A code such as `AB-12` is one term: its parts are shared by every other code. */
const keyTerms = (text: string) =>
  wordsOf(text).flatMap((word) => searchTerms(word).slice(/\d/.test(word) ? -1 : 0));

/** The lines that share words with `wanted`, or with `sections` stand under them, best first. Rare words count most. */
export async function rankLines(
  guide: Guide,
  paths: string[],
  wanted: string,
  { sections = false } = {},
): Promise<ScoredLine[]> {
  const weights = queryTerms(wanted);
  const holding = (text: string) =>
    [...new Set(keyTerms(text))].filter((term) => weights.has(term));
  const texts = await Promise.all(
    paths.map(async (path) => linesOf(path, (await guide.source(path)) ?? '')),
  );
  const lines = texts.flat().map((line) => ({ line, own: holding(line.text) }));
  const counts = tally(lines.flatMap(({ own }) => own));
  const worth = (terms: string[]) =>
    sum(terms, (term) => Math.log(1 + lines.length / (counts.get(term) ?? 1)));
  const recent = filesDiscussed(guide).at(-1);
  const quoted = quotedIn(wanted).filter((text) => text.trim());
  const spelled = new Set(wordsIn(fold(wanted)));
  return lines
    .filter(({ line, own }) => own.length > 0 || (sections && holding(line.section).length > 0))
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
  replacement: string,
) {
  const whole = (await guide.source(path)) ?? '';
  const [start, end] = [at, at + text.length];
  let [from, to] = [start, end];
  const isUnique = (part: string) => whole.indexOf(part) === whole.lastIndexOf(part);
  while (!isUnique(whole.slice(from, to))) {
    if (from > 0) from = from > 1 ? whole.lastIndexOf('\n', from - 2) + 1 : 0;
    else to = whole.indexOf('\n', to + 1) + 1 || whole.length;
  }
  const new_string = whole.slice(from, start) + replacement + whole.slice(end, to);
  return { path, old_string: whole.slice(from, to), new_string };
}

/** Changes many places of a file in one call, so that all or none of them change. */
export async function editStretch(guide: Guide, path: string, edited: string): Promise<Outcome> {
  const text = (await guide.source(path)) ?? '';
  const shorter = Math.min(text.length, edited.length);
  let [start, end] = [0, 0];
  while (start < shorter && text[start] === edited[start]) start++;
  // From the start of a line before the first change, so that even an insertion has text to hold on to.
  start = start > 1 ? text.lastIndexOf('\n', start - 2) + 1 : 0;
  while (end < shorter - start - 1 && text.at(-1 - end) === edited.at(-1 - end)) end++;
  end = /(?:\r?\n[^]*)?$/.exec(text.slice(text.length - end))?.[0].length ?? 0;
  const place = { path, at: start, text: text.slice(start, text.length - end) };
  return guide.call(
    'edit_file',
    await editArguments(guide, place, edited.slice(start, edited.length - end)),
  );
}

/** The text with each line replaced, or taken out with its line break. */
export function withLines(text: string, edits: { line: Line; after?: string }[]): string {
  let [built, from] = ['', 0];
  for (const { line, after } of edits.toSorted((a, b) => a.line.at - b.line.at)) {
    built += text.slice(from, line.at) + (after ?? '');
    from = line.at + line.text.length;
    const ownLine = line.at === 0 || text[line.at - 1] === '\n';
    if (after === undefined)
      from += (ownLine ? /^\r?\n|^ / : /^ /).exec(text.slice(from, from + 2))?.[0].length ?? 0;
  }
  return built + text.slice(from);
}
