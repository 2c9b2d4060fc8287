import type { Message } from '../../../core/model';
import { unsupportedFigures } from '../../../formats/support';
import type { Guide } from '../guide';
import { oneLine } from '../spans';

const EXAMPLES = `Question: What do 4 tickets at 12.50 cost?
Formula: 4 * 12.50
Question: In which year did Rome fall?
Formula: none
Question: I had 900 and spent 215. What remains?
Formula: 900 - 215
`;

const ARITHMETIC = /^[\d.() ]+(?:[-+*/][\d.() ]+)+$/;

/** The model writes the sum and code works it out. Undefined if the question is not a sum. */
export async function calculate(
  guide: Guide,
  { before, evidence }: { before: Message[]; evidence: string },
) {
  const { text } = await guide.write(
    {
      label: 'Which sum gives the answer?',
      before,
      prompt:
        `${evidence}\n\nWrite the formula that answers each question, in numbers only.`.trim(),
      lead: `${EXAMPLES}Question: ${oneLine(guide.request)}\nFormula:`,
    },
    40,
    '\n=',
  );
  const formula = text.replace(/\p{Sc}|,(?=\d{3})/gu, '').trim();
  const given = [evidence, ...before.map((message) => message.text), guide.request].join('\n');
  // One figure may be common knowledge, such as the days of a week. About a named file, no more than one.
  const invented = unsupportedFigures(formula, given).length;
  if (!ARITHMETIC.test(formula) || (guide.mentions.files.length > 0 && invented > 1))
    return undefined;
  // SQLite divides whole numbers without a remainder.
  const query = `SELECT ${formula.replace(/(?<![\d.])\d+(?![\d.])/g, '$&.0')}`;
  const result = await guide.session.workspace.tables
    .query(query, guide.signal)
    .catch(() => undefined);
  const value = result?.rows[0]?.[0];
  return typeof value === 'number'
    ? `${formula.replaceAll('*', '×')} = ${value.toLocaleString('en', { maximumFractionDigits: 4 })}`
    : undefined;
}
