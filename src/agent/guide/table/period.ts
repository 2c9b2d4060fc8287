import type { Guide } from '../guide';
import { oneLine } from '../spans';
import type { Draft } from './draft';
import type { Filter } from './filters';

const EXAMPLES = `"what did I spend in May?" means during May.
"trips since 2019" means since 2019.
"anything older than June" means before June.
"visits later than 3 May" means after 3 May.
"rain up to and including April" means until April.
`;
const WORDS = {
  '=': 'during in on',
  '>': 'after',
  '>=': 'since from',
  '<': 'before',
  '<=': 'until up',
};

/** Dates that were named as the ends of a period, rather than as the period, become a comparison. */
export async function withPeriod(
  guide: Guide,
  request: string,
  { dateBounds }: Draft,
  filters: Filter[],
): Promise<Filter[]> {
  const parts = filters.filter(({ field }) => field.type === 'date');
  const ends = Math.max(...parts.map(({ values }) => values.length));
  const [first] = parts;
  if (!first || ends !== dateBounds) return filters;
  let operator = 'BETWEEN';
  if (ends === 1) {
    const question = {
      label: 'Before, after or during?',
      prompt: 'Say which period each text means.',
      lead: `${EXAMPLES}"${oneLine(request)}" means`,
    };
    const odds = await guide.weighWords(question, WORDS);
    [operator = '='] = Object.entries(odds).find(([, value]) => value > 0.45) ?? [];
  }
  if (operator === '=') return filters;
  const end = (at: number) =>
    `'${parts.map(({ values }) => (values[at] ?? values[0])?.slice(1, -1)).join('-')}'`;
  const period: Filter = {
    ...first,
    subject: `strftime('${parts.map(({ key }) => key).join('-')}', ${first.field.sql})`,
    values: ends === 1 ? [end(0)] : [end(0), end(1)].sort(),
    operator,
  };
  return [period, ...filters.filter((filter) => !parts.includes(filter))];
}
