import type { Guide } from '../guide';
import { comparisonMeant } from '../period';
import type { Draft } from './draft';
import type { Filter } from './filters';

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
  const operator = ends === 1 ? await comparisonMeant(guide, request) : 'BETWEEN';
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
