import { isTableFile } from '../../../core/tables';
import type { Guide } from '../guide';
import { readConditions } from './conditions';
import { planQuery } from './plan';
import { namedIn, toSql, type Query } from './query';
import { findSource } from './source';

/** Rows go from table to table by a query, so none is retyped. */
export async function saveRows(guide: Guide, path: string) {
  const source =
    guide.has('sql') && isTableFile(path) ? await findSource(guide, { joins: false }) : undefined;
  if (!source) return undefined;
  const conditions = await readConditions(guide, source);
  const { request, draft, filters, bounds, limit } = conditions;
  const planned = planQuery(source, conditions);
  const [by] = namedIn(request, draft.sort?.by ? [draft.sort.by] : []);
  const named = namedIn(request, draft.selected);
  const rows: Query = {
    source,
    filters,
    bounds,
    figures: [],
    ...(by && { order: { by, descending: !!draft.sort?.descending, limit: draft.order && limit } }),
    ...(named.length > 0 && named.length === draft.selected.length && { columns: draft.selected }),
  };
  const query = planned.groupBy && !planned.difference ? planned : rows;
  if (query === rows && !by && !rows.columns && filters.length + bounds.length === 0)
    return undefined;
  return guide.report([await guide.call('sql', { query: toSql(query), save_to: path })]);
}
