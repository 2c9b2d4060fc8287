import type { Cell } from '../../../core/tables';
import { counted, excerpt } from '../../../core/wording';
import { isFilled, kindOf, usualKind } from './cells';
import { contrast, filledCount, findHeading, textOf, type Line } from './header';
import { isTotalLabel } from './totals';

const LONGEST_FOOTER = 10;
const MOST_STACKED = 20;
const REMARK =
  /^(?:[*†#(©]|(?:sources?|notes?|generated|exported|printed|created|downloaded|end of|page \d|quelle|stand)\b|\d+ (?:rows|records)\b)/i;

/** The rectangle of data in a grid, apart from all that people put around it. */
export interface Layout {
  headers: string[];
  /** Cells as they were written. */
  rows: Cell[][];

  title: string;
  notes: string[];
}

const quote = (lines: Line[]) =>
  excerpt(lines.map(({ cells }) => cells.filter(isFilled).join(' ')).join(' / '), 100);

/** Takes remarks off the end. A short last row may be real, so there must be another sign as well. */
function takeFooter(body: Line[], width: number): Line[] {
  const sparse = (line: Line) => filledCount(line) <= Math.min(2, width - 1);
  let from = body.length;
  while (from > 1 && body.length - from < LONGEST_FOOTER && sparse(body[from - 1] as Line)) from--;
  if (width < 2 || from === body.length) return [];
  const above = body.slice(Math.max(0, from - 50), from);
  if (above.filter(sparse).length > above.length / 2) return [];
  const spaced = above.slice(1).some((line) => line.afterGap);
  const start = body.slice(from).findIndex((line, index) => {
    const column = line.cells.findIndex(isFilled);
    const text = textOf(line.cells[column]);
    if (kindOf(text) !== 'text' || (isTotalLabel(text) && filledCount(line) > 1))
      return REMARK.test(text);
    const misfit = usualKind(above.map(({ cells }) => cells[column])) !== 'text';
    const afterTotal = body[from + index - 1]?.cells.some(isTotalLabel);
    const alone = filledCount(line) === 1;
    return (
      REMARK.test(text) ||
      (line.afterGap && !spaced && (alone || misfit)) ||
      (alone && (misfit || afterTotal))
    );
  });
  return start < 0 ? [] : body.splice(from + start);
}

function linesOf(grid: Cell[][]): Line[] {
  const lines: Line[] = [];
  let afterGap = false;
  for (const cells of grid) {
    const filled = cells.some(isFilled);
    // A rule under the header and a code fence come with text that was copied from a page.
    const rule = lines.length < 5 && cells.every((cell) => /^\s*[-=:]{3,}\s*$/.test(String(cell)));
    const fence = String(cells[0]).startsWith('```');
    if (filled && !rule && !fence) lines.push({ cells, afterGap });
    afterGap = !filled;
  }
  return lines;
}

/** Tables that share a sheet, one under another: a gap, perhaps a title, and then a different header. */
function stackedTables(lines: Line[]): Line[][] {
  const starts = [0];
  for (const [index, line] of lines.entries()) {
    if (!line.afterGap || lines[index + 2]?.afterGap || starts.length >= MOST_STACKED) continue;
    const next = lines.slice(index + Number(filledCount(line) === 1), index + 20);
    const end = next.findIndex((each, at) => at > 0 && each.afterGap);
    const cells = next[0]?.cells ?? [];
    if (cells.some((cell) => ['number', 'date'].includes(kindOf(cell)))) continue;
    if (contrast(end < 0 ? next : next.slice(0, end), 0).labels < 2) continue;
    const start = starts.at(-1) ?? 0;
    const above = lines.slice(start, Math.min(index, start + 50));
    const repeated = above.some((each) => each.cells.join() === cells.join());
    if (!repeated && above.filter((each) => filledCount(each) > 2).length > 2) starts.push(index);
  }
  return starts.map((start, at) => lines.slice(start, starts[at + 1]));
}

export const findLayouts = (grid: Cell[][]): Layout[] => stackedTables(linesOf(grid)).map(layOut);

function layOut(lines: Line[]): Layout {
  const { headers, units, title, body } = findHeading(lines);
  const named = headers ?? [];
  const first = named.findIndex(Boolean);
  const repeatsHeader = ({ cells }: Line) =>
    cells[first] === named[first] && named.every((name, column) => textOf(cells[column]) === name);
  const data =
    named.filter(Boolean).length > 1 ? body.filter((line) => !repeatsHeader(line)) : body;

  const notes: string[] = [];
  if (title.filter(({ cells }) => cells.some((cell) => kindOf(cell) === 'number')).length > 1) {
    notes.push(`Left out the lines above the header: "${quote(title)}".`);
  }
  if (units) {
    const given = units.flatMap((unit, at) =>
      kindOf(unit) === 'blank' ? [] : `${named[at]} in ${unit}`,
    );
    if (given.length > 0) notes.push(`The row under the header gives units: ${given.join(', ')}.`);
  }
  const footer = takeFooter(data, named.filter(Boolean).length || (data[0]?.cells.length ?? 0));
  if (footer.length > 0) notes.push(`Left out the text below the table: "${quote(footer)}".`);
  if (!headers && data.length > 0) notes.push('It has no header row, so its columns are numbered.');

  const width = data.reduce((most, { cells }) => Math.max(most, cells.length), named.length);
  const used = Array.from({ length: width }, (_, column) => column).filter(
    (column) => named[column] || data.some(({ cells }) => isFilled(cells[column])),
  );
  const long = headers ? data.filter(({ cells }) => cells.slice(named.length).some(isFilled)) : [];
  if (long.length > 0) {
    notes.push(
      `${counted(long.length, 'row has', 'rows have')} more values than the header has names, so values may be in the wrong columns. The first is "${quote(long.slice(0, 1))}". A value that holds the delimiter needs quotes.`,
    );
  }
  return {
    headers: used.map((column) => named[column] ?? ''),
    rows: data.map(({ cells }) =>
      used.length === width ? cells : used.map((column) => cells[column] ?? null),
    ),
    title: quote(title),
    notes,
  };
}
