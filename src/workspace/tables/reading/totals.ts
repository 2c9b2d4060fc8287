import type { Cell } from '../../../core/tables';
import { counted, excerpt } from '../../../core/wording';
import { isFilled, tidyCell, usualKind } from './cells';
import { parseAmount } from './numbers';

const WORDS =
  'totals?|totaal|totale|totales|totalt|totaux|sum|summe|summa|suma|somme|soma|gesamt(?:summe|betrag)?|insgesamt|zwischensumme|razem|итого|всего|合計|合计|总计|總計|小計|합계';
const LABEL = new RegExp(
  String.raw`^\W*(?:grand |sub-? ?|sous-|overall )?(?:${WORDS})(?: g[ée]n[ée]ral| geral)?\W*$`,
  'i',
);
const MENTION = new RegExp(String.raw`(?<!\p{L})(?:sub)?(?:${WORDS})(?!\p{L})`, 'iu');
const ANY_WORD = new RegExp(WORDS, 'i');
const MEAN = /^(?:average|avg|mean|median|mittelwert|moyenne):?$/i;
/** These are also names and words, so they count only under another summary row. */
const STATISTIC = /^(?:count|min|max|minimum|maximum):?$/i;

export const isTotalLabel = (cell: Cell): boolean =>
  typeof cell === 'string' && LABEL.test(cell.trim());

/** A cell's value if the decimal mark is a dot, and if it is a comma. Which it is, is settled later. */
function readings(written: Cell | undefined): [number, number] | undefined {
  const cell = tidyCell(written);
  if (typeof cell !== 'string') return cell === null ? undefined : [cell, cell];
  const amount = parseAmount(cell);
  return amount && [amount.dot ?? amount.comma ?? 0, amount.comma ?? amount.dot ?? 0];
}

/** For each number in `row`, whether it is the sum of its column in `above`, and whether it tops them all. */
function compare(row: Cell[], above: Cell[][]) {
  return row.flatMap((cell, column) => {
    const own = readings(cell);
    if (!own || own[0] === 0) return [];
    const sums = [0, 0];
    let largest = 0;
    for (const other of above) {
      const values = readings(other[column]) ?? [0, 0];
      values.forEach((value, at) => (sums[at] = (sums[at] ?? 0) + value));
      largest = Math.max(largest, Math.min(...values.map(Math.abs)));
    }
    const sum = own.some((value, at) => Math.abs(value - (sums[at] ?? 0)) < 0.0151);
    return [{ sum, tops: Math.max(...own.map(Math.abs)) >= largest }];
  });
}

const show = (row: Cell[]) => excerpt(row.filter(isFilled).join(' | '), 80);
const sumsIn = (numbers: ReturnType<typeof compare>) => numbers.filter(({ sum }) => sum).length;

/** The columns that say what a row is about: nearly always filled, and not with numbers. */
function describingColumns(rows: Cell[][]): number[] {
  const sample = rows.slice(0, 50).filter((row) => !MENTION.test(row.join(' ')));
  return (rows[0] ?? []).flatMap((_, column) => {
    const cells = sample.map((row) => row[column]);
    const always = cells.filter(isFilled).length >= (cells.length - 1) * 0.8;
    return always && usualKind(cells) !== 'number' ? [column] : [];
  });
}

/**
 * Removes totals rows, at the end or after each group. The word alone is not enough, as a firm may
 * be called Total: the row must also add up, or lack what the other rows have.
 */
export function dropTotals(rows: Cell[][]): { rows: Cell[][]; notes: string[] } {
  const describing = describingColumns(rows);
  const [kept, dropped, notes]: [Cell[][], Cell[][], string[]] = [[], [], []];
  let [groupStart, checks] = [0, 0];

  function isTotal(row: Cell[], index: number): boolean {
    const ending = index >= rows.length - 4;
    const label = row.find((cell) => typeof cell === 'string' && ANY_WORD.test(cell));
    if (label === undefined && !ending) return false;
    const exact = row.some(isTotalLabel);
    const mentioned = exact || MENTION.test(String(label ?? ''));
    const words = describing.filter((column) => tidyCell(row[column]) !== null).length;
    const bare = words < describing.length;
    const says = (pattern: RegExp) => row.some((cell) => pattern.test(String(cell).trim()));
    const underSummary = index > 0 && dropped.at(-1) === rows[index - 1];
    if (ending && ((underSummary && says(STATISTIC)) || ((underSummary || bare) && says(MEAN))))
      return true;
    if (!mentioned && index < rows.length - 1) return false;
    if (kept.length === 0) {
      const below = index === 0 && exact && rows.length > 2 ? compare(row, rows.slice(1)) : [];
      return sumsIn(below) > below.length / 2;
    }
    // A column in which "Total" is an ordinary value would make this quadratic.
    if ((!mentioned && !bare && words > 1) || (!ending && ++checks > 20 + dropped.length))
      return false;

    const group = compare(row, kept.slice(groupStart));
    const whole = groupStart > 0 && (ending || underSummary) ? compare(row, kept) : group;
    const sums = Math.max(sumsIn(group), sumsIn(whole));
    // Two rows add up to a third by chance too often.
    const many = kept.length > 2;
    if (!mentioned && !bare) return many && sums > 1 && sums === whole.length;
    if (!mentioned) return sums > 0 && (many || (words === 0 && kept.length > 1));
    if (sums > 0 && (bare || many || (exact && words <= 1))) return true;
    if (bare && words <= 1 && (exact ? ending : ending && whole.some(({ tops }) => tops)))
      return true;
    if (bare && words <= 1 && exact) return group.some(({ tops }) => tops);
    if (!exact || !ending || whole.length === 0 || kept.some((other) => other.some(isTotalLabel)))
      return false;
    if (words <= 1 && whole.some(({ tops }) => tops)) return true;
    notes.push(`The row "${show(row)}" is counted as data, though it may be a totals row.`);
    return false;
  }

  rows.forEach((row, index) => {
    if (!isTotal(row, index)) return void kept.push(row);
    dropped.push(row);
    groupStart = kept.length;
  });
  const final = dropped.at(-1);
  if (final) {
    const which =
      dropped.length === 1 ? 'the totals row' : `${counted(dropped.length, 'totals row')}, such as`;
    notes.push(`Left out ${which} "${show(final)}".`);
  }
  return { rows: kept, notes };
}
