import { searchTerms } from '../../../formats/terms';
import { condition, type Filter } from './filters';
import type { Field, Source } from './source';

type Aggregate = 'SUM' | 'AVG' | 'COUNT';

/** A question about a table, in the few forms that the guide can ask for. */
export interface Query {
  source: Source;
  filters: Filter[];
  /** Conditions on numbers, as SQL. */
  bounds: string[];
  /** The column asked for. */
  field?: Field;
  /** The columns to keep, if not all. */
  columns?: Field[];
  /** The aggregate is taken of their product. */
  figures: Field[];
  aggregate?: Aggregate;
  groupBy?: Field;
  /** Orders groups by their aggregate, or rows by `by`. */
  order?: { by?: Field; descending: boolean; limit?: number };
  /** The first group's figure minus the second's. */
  difference?: boolean;
  /** The figure is also wanted as a share of the whole table's. */
  share?: boolean;
}

/** Asks for a figure for each value of the word that it captures. */
export const EACH = /\b(?:by|per|each|every)\s+(\p{L}+)/iu;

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
  const { source, figures, aggregate, groupBy, order } = query;
  const figure =
    aggregate &&
    `${aggregate}(${aggregate === 'COUNT' ? '*' : figures.map(({ sql }) => sql).join(' * ')})`;
  const columns = figure
    ? [groupBy?.sql, figure].filter(Boolean)
    : (query.columns ?? source.fields).map(({ sql }) => sql);
  // With no column to go by, first and last mean the order of the file.
  const by = order?.by?.sql ?? figure ?? `${source.table.name}.rowid`;
  return [
    `SELECT ${figure || query.columns || source.joined.length > 0 ? columns.join(', ') : '*'} FROM ${source.from}${whereOf(query)}`,
    groupBy && `GROUP BY ${groupBy.sql}`,
    order && `ORDER BY ${by} ${order.descending ? 'DESC' : 'ASC NULLS LAST'}`,
    order?.limit && `LIMIT ${order.limit}`,
  ]
    .filter(Boolean)
    .join(' ');
}
