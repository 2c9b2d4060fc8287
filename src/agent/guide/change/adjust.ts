import { isTableFile } from '../../../core/tables';
import { counted } from '../../../core/wording';
import { searchTerms } from '../../../formats/terms';
import { worded, type Guide, type Outcome, type Recipe } from '../guide';
import { oneLine, wordsIn } from '../spans';
import {
  editStretch,
  filesToChange,
  isHeader,
  isHeading,
  linesOf,
  rankLines,
  spokenOf,
  withLines,
  type Line,
} from './lines';

const MOST_SHOWN = 8;
const EXAMPLES = `Request: the bus goes at 9:40 now
The number is set to 9:40.
Request: put the rents up 5%
The number is increased by 5%.
Request: raise the limit to 300
The number is increased to 300.
Request: we used 2 filters, knock them off
The number is reduced by 2.
Request: drop room 12 from the plan
The number is removed with its line.
`;
const AMOUNT = /^\p{Sc}?(\d+(?:[.,]\d{1,2})?)(%|[pc¢]|\p{Sc})?$/u;
/** A plain figure. One with a thousands separator, or in a date or a code, is not touched. */
const FIGURE = /(?<![\p{L}\d./:-]|\d,(?=\d{3}\b))\d+(?:\.\d+)?(?![\d/:-]|\.\d|,\d{3}\b)/gu;

/** What the message does to a figure, if it moves it by an amount rather than setting it. */
async function readStep(guide: Guide) {
  const amounts = wordsIn(guide.mentions.rest).filter((word) => AMOUNT.test(word));
  if (amounts.length === 0) return undefined;
  const prompt = 'Say what each request does to the number.';
  const lead = `${EXAMPLES}Request: ${oneLine(guide.request)}\nThe number is`;
  const { up, down } = await guide.weighWords(
    { label: 'Does a figure go up or down?', prompt, lead },
    {
      other: 'set changed removed deleted',
      up: 'increased raised',
      down: 'reduced decreased lowered',
    },
  );
  if (Math.max(up, down) < 0.5) return undefined;
  const options = amounts.flatMap((amount) => ['by', 'to'].map((word) => ({ word, amount })));
  const picked = await guide.choose(
    { label: 'By how much?', prompt, lead: `${lead} ${up > down ? 'increased' : 'reduced'}` },
    options,
    ({ word, amount }) => ` ${word} ${amount}.`,
  );
  const [, digits = '', unit = ''] = AMOUNT.exec(picked?.amount ?? '') ?? [];
  if (picked?.word !== 'by') return undefined;
  const size =
    (Number(digits.replace(',', '.')) * (up > down ? 1 : -1)) / (/[%pc¢]/.test(unit) ? 100 : 1);
  return {
    words: picked.amount,
    apply: (value: number) => (unit === '%' ? value * (1 + size) : value + size),
  };
}

/** The figure of a line: in a table, that of the column which the message names; else its last. */
function figureOf(line: Line, header: string, message: string) {
  const figures = [...line.text.matchAll(FIGURE)];
  // In a row parted by semicolons, a comma is a decimal mark.
  if (/\d,\d/.test(line.text) && !header.includes(',')) return undefined;
  const said = searchTerms(message);
  const named = header
    .split(/[,;\t]/)
    .map((name) => searchTerms(name).some((term) => said.includes(term)));
  const columnOf = (index: number) =>
    line.text
      .slice(0, index)
      .replace(/"[^"]*"/g, '')
      .split(/[,;\t]/).length - 1;
  return figures.findLast(({ index }) => named[columnOf(index)]) ?? figures.at(-1);
}

function withFigure(line: Line, { 0: written, index }: RegExpExecArray, value: number): string {
  const decimals = written.split('.')[1]?.length ?? 0;
  const whole = Math.abs(value - Math.round(value)) < 1e-9;
  const figure = (value + Math.sign(value) * 1e-9).toFixed(
    whole ? decimals : Math.max(decimals, 2),
  );
  return line.text.slice(0, index) + figure + line.text.slice(index + written.length);
}

/** The lines that the same words point at, or every row of a table whose column alone is named. */
async function targets(guide: Guide, paths: string[], message: string): Promise<Line[]> {
  const ranked = (await rankLines(guide, paths, message, { sections: true })).filter(
    ({ text, terms }) => terms.length > 0 && !isHeading(text),
  );
  const [best] = ranked
    .filter((line) => !isHeader(line) && /\d/.test(line.text))
    .sort((a, b) => b.terms.length - a.terms.length);
  if (best)
    return ranked.filter(
      (line) =>
        line.path === best.path &&
        !isHeader(line) &&
        best.terms.every((term) => line.terms.includes(term)),
    );
  const path = guide.mentions.files[0] ?? ranked[0]?.path;
  const lines = path ? linesOf(path, (await guide.source(path)) ?? '') : [];
  return lines.filter((line) => !isHeader(line) && !isHeading(line.text));
}

/** Raises or lowers figures by an amount or a percentage. Code does the arithmetic. */
export const adjust: Recipe = async (guide) => {
  const step = await readStep(guide);
  if (!step) return undefined;
  const message = guide.mentions.rest.replace(step.words, ' ');
  const lines = await targets(guide, await filesToChange(guide), message);
  const path = lines[0]?.path;
  if (!path) return undefined;
  const edit = async (
    path: string,
    lines: Line[],
    valueFor: (value: number, line: Line) => number | undefined,
  ) => {
    const text = (await guide.source(path)) ?? '';
    const header = isTableFile(path) ? (text.split('\n', 1)[0] ?? '') : '';
    const edits = lines.flatMap((line) => {
      const figure = figureOf(line, header, message);
      const value = figure && valueFor(Number(figure[0]), line);
      return figure && value !== undefined
        ? { line, old: Number(figure[0]), after: withFigure(line, figure, value) }
        : [];
    });
    return { path, text, edits };
  };
  const first = await edit(path, lines, step.apply);
  if (first.edits.length === 0) return undefined;
  // Another file that the message names may list the same things, in the same unit or in hundredths of it.
  const nameOf = ({ text }: Line) => searchTerms(text.replace(/[\d.]+/g, ' ')).join();
  const olds = new Map(first.edits.map(({ line, old }) => [nameOf(line), old]));
  const { files, rest } = guide.mentions;
  const others = files.length > 0 ? files : spokenOf(guide.paths, rest);
  const changes = [first];
  for (const other of others.filter((each) => each !== path)) {
    const found = await edit(
      other,
      linesOf(other, (await guide.source(other)) ?? ''),
      (value, line) => {
        const old = olds.get(nameOf(line));
        const scale = old && [1, 100].find((each) => Math.abs(old * each - value) < 1e-6);
        return old && scale
          ? Number((step.apply(old) * scale).toFixed(scale > 1 ? 0 : 2))
          : undefined;
      },
    );
    if (found.edits.length > 0) changes.push(found);
  }
  const outcomes: Outcome[] = [];
  for (const { path, text, edits } of changes) {
    const shown = edits
      .slice(0, MOST_SHOWN)
      .map(({ old, after }) => `- \`${after.trim()}\` (was ${old})`);
    const said = `Changed ${counted(edits.length, 'figure')} in ${path}:\n\n${shown.join('\n')}`;
    outcomes.push(worded(await editStretch(guide, path, withLines(text, edits)), said));
  }
  return guide.report(outcomes);
};
