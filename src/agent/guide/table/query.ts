import { excerpt } from '../../../core/wording';
import { searchTerms } from '../../../formats/terms';
import type { Guide } from '../guide';
import { oneLine } from '../spans';
import { condition, type Filter } from './filters';
import type { Field, Source } from './source';

export type Aggregate = 'SUM' | 'AVG' | 'COUNT';

/** A question about a table, in the few forms that the guide can ask for. */
export interface Query {
  source: Source;
  filters: Filter[];
  /** Conditions on numbers, as SQL. */
  bounds: string[];
  /** The column asked for, or the one that the aggregate is taken of. */
  field?: Field;
  aggregate?: Aggregate;
  groupBy?: Field;
  /** Orders groups by their aggregate, or rows by `by`. */
  order?: { by?: Field; descending: boolean; limit: number };
  /** The first group's figure minus the second's. */
  difference?: boolean;
}

export const numeric = ({ fields }: Source): Field[] =>
  fields.filter(({ type }) => type === 'number');

/** The fields whose names the text holds, the most fully named first. */
export function namedIn(text: string, fields: Field[]): Field[] {
  const said = new Set(searchTerms(text));
  const share = ({ label }: Field) => {
    const terms = searchTerms(label.replaceAll('_', ' '));
    return terms.filter((term) => said.has(term)).length / Math.max(1, terms.length);
  };
  return fields.filter((field) => share(field) > 0).sort((a, b) => share(b) - share(a));
}

export function whereOf({ filters, bounds }: Pick<Query, 'filters' | 'bounds'>): string {
  const conditions = [...filters.map(condition), ...bounds];
  return conditions.length > 0 ? ` WHERE ${conditions.join(' AND ')}` : '';
}

export function toSql(query: Query): string {
  const { source, field, aggregate, groupBy, order } = query;
  const figure = aggregate && `${aggregate}(${aggregate === 'COUNT' ? '*' : field?.sql})`;
  const columns = figure
    ? [groupBy?.sql, figure].filter(Boolean)
    : source.fields.map(({ sql }) => sql);
  const by = order?.by?.sql ?? figure;
  return [
    `SELECT ${figure || source.from.includes(' JOIN ') ? columns.join(', ') : '*'} FROM ${source.from}${whereOf(query)}`,
    groupBy && `GROUP BY ${groupBy.sql}`,
    order && `ORDER BY ${by} ${order.descending ? 'DESC' : 'ASC NULLS LAST'} LIMIT ${order.limit}`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** Has the model go on with a query that code has begun, by choosing how it continues. */
export function sqlQuestion(
  guide: Guide,
  source: Source,
  label: string,
  start: string,
  request = guide.request,
) {
  const columns = source.fields.map(
    ({ sql, values }) => `${sql} (e.g. ${excerpt(String(values[0] ?? ''), 20)})`,
  );
  const prompt = `Table ${source.table.name} has the columns ${columns.join(', ')}.\nWrite a SQL query for: ${oneLine(request)}`;
  return { label, prompt, lead: `\`\`\`sql\n${start}` };
}
