import type { Cell } from '../../../core/tables';
import { isFilled, kindOf, tidyText, usualKind, type Kind } from './cells';

const LONGEST_PREAMBLE = 40;
const SAMPLE = 50;

export interface Line {
  cells: Cell[];
  /** An empty row came before it. */
  afterGap: boolean;
}

export const filledCount = ({ cells }: Line): number => cells.filter(isFilled).length;
export const textOf = (cell: Cell | undefined): string => tidyText(String(cell ?? ''));
const extent = ({ cells }: Line) => cells.findLastIndex(isFilled) + 1;
const isYear = (cell: Cell | undefined) => /^(1[5-9]|20)\d\d$/.test(textOf(cell));
const isTyped = (kind: Kind) => kind === 'number' || kind === 'date';

/** How many of a line's cells sit on numbers or dates as a label would, and how many as more data would. */
export function contrast(lines: Line[], index: number) {
  const cells = lines[index]?.cells ?? [];
  const below = lines.slice(index + 1, index + 1 + SAMPLE);
  let [labels, values] = [0, 0];
  cells.forEach((cell, column) => {
    const under = below.map((line) => line.cells[column]);
    const [kind, usual] = [kindOf(cell), usualKind(under)];
    if (kind === 'blank' || !isTyped(usual)) return;
    const countsOn = [1, -1].some(
      (step) =>
        Number(cells[column + step]) - Number(cell) === step && isFilled(cells[column + step]),
    );
    const series = isYear(cell) ? under.filter(isYear).length <= under.length / 2 : countsOn;
    if (kind !== usual || (series && (isYear(cell) || cells.length > 3))) labels++;
    else values++;
  });
  return { labels, values };
}

/** The first line that is not a title, a comment or a "name: value" line above the table. */
function findStart(lines: Line[]): number {
  let [start, widest, reach] = [0, 0, 0];
  for (const [index, line] of lines.slice(0, LONGEST_PREAMBLE).entries()) {
    const filled = filledCount(line);
    const next = lines[index + 1];
    const comment =
      /^(#\s|\/\/)/.test(textOf(line.cells[0])) && next && filled !== filledCount(next);
    if (comment && index === start) {
      start++;
      continue;
    }
    if (index > start && filled >= widest) {
      const { labels, values } = contrast(lines, index);
      const heads = labels > values;
      const wordy = line.cells.every((cell) => !isTyped(kindOf(cell)));
      const below = lines.slice(index + 1, index + 6);
      const holds = below.filter((each) => filledCount(each) > widest).length >= below.length / 2;
      const wider = filled > widest && holds;
      const above = contrast(lines, start);
      const headed = above.labels > above.values && reach >= extent(line) && widest > filled / 2;
      const underTitle = widest === 1 && wider && (extent(line) > reach || heads);
      const begun = () =>
        lines.slice(start + 1, index).some((_, at) => {
          const row = contrast(lines, start + 1 + at);
          return row.values > 0 && row.labels === 0;
        });
      const underBlock =
        line.afterGap &&
        (heads || (wordy && wider)) &&
        (wider || (labels > 1 && index <= start + 2) || (widest <= 2 && !(headed && begun())));
      const underNarrow =
        wider && (heads || (wordy && extent(line) > reach && widest <= filled / 2));
      const repeat = line.cells.every((cell, at) => cell === lines[start]?.cells[at]);
      if (!repeat && (underTitle || underBlock || (underNarrow && !headed))) start = index;
    }
    widest = Math.max(widest, filled);
    reach = Math.max(reach, extent(line));
  }
  return start;
}

/** A merged cell that heads several columns is stored in the first of them. */
function joinRows(upper: Cell[], lower: Cell[]): string[] {
  let group = '';
  return Array.from({ length: Math.max(upper.length, lower.length) }, (_, column) => {
    group = textOf(upper[column]) || (isFilled(lower[column]) ? group : '');
    return [...new Set([group, textOf(lower[column])])].join(' ').trim();
  });
}

function isUpperHalf(upper: Line | undefined, lower: Line | undefined): upper is Line {
  if (!upper || !lower || lower.afterGap || filledCount(upper) < 2) return false;
  const names = lower.cells.map(textOf);
  const gaps = upper.cells.slice(0, extent(lower)).filter(isFilled).length < extent(lower);
  const covered = names.some((name, column) => name === '' && isFilled(upper.cells[column]));
  const given = names.filter(Boolean);
  const groups = upper.cells.map(textOf);
  const spans = groups.some((group, column) => group !== '' && group === groups[column + 1]);
  return spans || (gaps && (covered || new Set(given).size < given.length));
}

/** A row such as `, kg, (EUR)`: something short over the numbers, and nothing but brackets elsewhere. */
function isUnitsRow(lines: Line[], index: number): boolean {
  const { labels, values } = contrast(lines, index);
  const units = lines[index]?.cells.filter((cell) => kindOf(cell) !== 'blank').map(textOf) ?? [];
  const bracketed = units.filter((unit) => /^[([].*[)\]]$/.test(unit)).length;
  const short = units.every((unit) => unit.length < 12);
  const unnamed = units.length === labels && kindOf(lines[index]?.cells[0]) === 'blank';
  const blanks = units.length === 0 && (lines[index]?.cells.length ?? 0) > 1;
  return (
    values === 0 && short && ((labels > 0 && (unnamed || bracketed === units.length)) || blanks)
  );
}

export interface Heading {
  /** Undefined when the first row is already data. */
  headers?: string[];
  units?: string[];
  title: Line[];
  body: Line[];
}

export function findHeading(lines: Line[]): Heading {
  let start = findStart(lines);
  const below = contrast(lines, start + 1);
  const stacked = below.labels > 1 && below.values === 0;
  if (stacked && isUpperHalf(lines[start], lines[start + 1])) start++;
  const [upper, line] = [lines[start - 1], lines[start]];
  const { labels, values } = contrast(lines, start);
  if (!line || (values > 0 && labels === 0)) {
    return { title: lines.slice(0, start), body: lines.slice(start) };
  }
  const joined = isUpperHalf(upper, line);
  const hasUnits = isUnitsRow(lines, start + 1);
  return {
    headers: joined ? joinRows(upper.cells, line.cells) : line.cells.map(textOf),
    units: hasUnits ? lines[start + 1]?.cells.map(textOf) : undefined,
    title: lines.slice(0, joined ? start - 1 : start),
    body: lines.slice(start + (hasUnits ? 2 : 1)),
  };
}
