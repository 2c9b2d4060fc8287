import { isTableFile } from '../../../core/tables';
import { tablesIn } from '../../briefing/attachments';
import type { Recipe } from '../guide';
import { traitMeant } from '../traits';
import { runQuery } from './answer-table';
import { sourceOf } from './source';

/** The rows of one table that another has no row for. */
export const unmatchedRows: Recipe = async (guide) => {
  const { files, near } = guide.mentions;
  const paths = [...new Set([...files, ...near])].filter(isTableFile);
  if (paths.length !== 2 || !guide.has('sql')) return undefined;
  const tables = (await Promise.all(paths.map((path) => tablesIn(guide.session, path)))).flat();
  const pairs = tables.flatMap((table) =>
    tables.flatMap((other) => {
      const key = table.columns.find(
        ({ name, type, distinct }) =>
          distinct === table.rows &&
          type !== 'date' &&
          other.columns.some((column) => column.name === name && column.distinct < distinct),
      );
      return key ? { table, other, key: key.name } : [];
    }),
  );
  const [pair] = pairs;
  if (!pair || (await traitMeant(guide, guide.request)).trait !== 'lacking') return undefined;
  const { table, other, key } = pair;
  const bound = `${key} NOT IN (SELECT ${key} FROM ${other.name} WHERE ${key} IS NOT NULL)`;
  return runQuery(guide, {
    source: await sourceOf(guide, table, []),
    filters: [],
    bounds: [bound],
    figures: [],
  });
};
