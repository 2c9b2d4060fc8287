import { folderOf, isWithin, nameOf } from '../../../core/path';
import type { Cell, QueryDetails, Rows } from '../../../core/tables';
import { counted } from '../../../core/wording';
import { figure } from '../../../formats/figures';
import { monthsIn } from '../../../formats/months';
import { searchTerms } from '../../../formats/terms';
import { tableCard } from '../../briefing/attachments';
import type { Guide, Recipe } from '../guide';
import { answerFrom } from '../read/answer';
import { fromFiles } from '../read/sources';
import { DATE_IN_NAME } from '../select/by-date';
import { selectFiles } from '../select/select-files';
import { readConditions } from './conditions';
import type { Filter } from './filters';
import { folderSource } from './folder-source';
import { planQuery } from './plan';
import { toSql, whereOf, type Query } from './query';
import { findSource } from './source';

const MOST_ROWS = 12;
const WORDS = { SUM: 'Sum of', AVG: 'Average', COUNT: 'Number of rows' };

const show = (cell: Cell | undefined) =>
  typeof cell === 'number' ? String(Number(cell.toFixed(4))) : (cell ?? '(empty)');

function totals(
  { aggregate = 'COUNT', figures, groupBy, difference, order }: Query,
  { rows, total }: Rows,
): string {
  const name =
    aggregate === 'COUNT'
      ? WORDS.COUNT
      : `${WORDS[aggregate]} ${figures.map(({ label }) => label).join(' × ')}`;
  if (!groupBy) return `${name}: **${show(rows[0]?.[0])}**`;
  const lines = rows
    .slice(0, MOST_ROWS)
    .map(([group, value]) => `- ${show(group)}: ${show(value)}`);
  const [a = 0, b = 0] = rows.map(([, value]) => Number(value));
  const gap =
    difference && rows.length === 2 ? `The difference is **${show(Math.abs(a - b))}**.\n\n` : '';
  const groups = order || difference ? '' : ` (${total} different)`;
  return `${gap}${name} by ${groupBy.label}${groups}:\n\n${lines.join('\n')}`;
}

/** The cell that was asked for, with the rest of its row so that the user can see that it is the right one. */
function records({ source, field }: Query, { rows, total }: Rows): string {
  const at = field ? source.fields.indexOf(field) : 0;
  const lines = rows.slice(0, MOST_ROWS).map((row) => {
    const others = source.fields.flatMap(({ label }, index) =>
      index === at || row[index] === null || (total > 3 && field && index > 0)
        ? []
        : `${label}: ${show(row[index])}`,
    );
    return `${source.fields[at]?.label}: **${show(row[at])}**${others.length > 0 ? ` (${others.join(', ')})` : ''}`;
  });
  if (total > MOST_ROWS) lines.push(`and ${counted(total - MOST_ROWS, 'more row')}`);
  return total === 1 ? lines.join() : lines.map((line) => `- ${line}`).join('\n');
}

/** Code runs the query and words the result, so no figure passes through the model. */
export async function runQuery(guide: Guide, query: Query) {
  const { table, gathered } = query.source;
  const sql = toSql(query);
  const outcome = gathered ? undefined : await guide.call('sql', { query: sql });
  // A result that a hook withheld has no details.
  if (outcome && (outcome.status !== 'ok' || !outcome.details)) return guide.report([outcome]);
  const result =
    (outcome?.details as QueryDetails | undefined) ??
    (await guide.session.workspace.tables.query(sql, guide.signal, { limit: MOST_ROWS, gathered }));
  let found = query.aggregate ? totals(query, result) : records(query, result);
  if (query.share) {
    const all = toSql({ ...query, filters: [], bounds: [] });
    const whole = (await guide.session.workspace.tables.query(all, guide.signal, { gathered }))
      .rows[0]?.[0];
    found += `, which is **${figure((100 * Number(result.rows[0]?.[0])) / Number(whole), 1)}%** of ${show(whole)}`;
  }
  const where = whereOf(query).slice(' WHERE '.length);
  const origin = gathered
    ? `${counted(table.rows, 'file')} in ${folderOf(table.path)}/`
    : table.path;
  const from = `From ${origin}${where && `, where \`${where}\``}.`;
  return guide.reply([found || 'No rows match.', [from, ...result.notes].join(' ')].join('\n\n'));
}

/** Sums, extremes and periods over many files of one pattern. Anything else is answered from their text. */
async function answerFolder(guide: Guide, { boundedOnly = false } = {}) {
  const source = await folderSource(guide);
  if (!source) return undefined;
  const query = planQuery(source, await readConditions(guide, source));
  const bounded =
    query.bounds.length > 0 || query.filters.some(({ field }) => field.type === 'date');
  const computes = query.figures.length > 0 || query.order?.by || query.groupBy;
  if (!bounded && (boundedOnly || !computes)) return undefined;
  // A word that only some of the files have is a condition, and the query must not pass it over.
  const known = [
    ...query.filters.flatMap(({ terms }) => terms),
    ...searchTerms([...source.fields.map(({ label }) => label), ...query.bounds].join(' ')),
  ];
  const { terms } = await selectFiles(guide, guide.mentions.rest, {
    within: folderOf(source.table.path),
    traits: false,
  });
  if (terms?.some((term) => !known.includes(term))) return undefined;
  await guide.attach([{ ...tableCard(source.table), path: folderOf(source.table.path) }]);
  return runQuery(guide, query);
}

/** Counts or lists files by a date or an amount that is in their text, and not in their names. */
export const filesByValue: Recipe = async (guide) => {
  const { folders, rest } = guide.mentions;
  const folder = folders.at(-1);
  if (!guide.has('sql') || !folder || !(/\d/.test(rest) || monthsIn(rest).length > 0))
    return undefined;
  const inside = guide.paths.filter((path) => isWithin(path, folder));
  if (inside.every((path) => DATE_IN_NAME.test(nameOf(path)))) return undefined;
  return answerFolder(guide, { boundedOnly: true });
};

export const answerTable: Recipe = async (guide) => {
  if (!guide.has('sql')) return undefined;
  const source = await findSource(guide);
  if (!source) return answerFolder(guide);
  const { path } = source.table;
  await guide.attach([tableCard(source.table)]);
  const conditions = await readConditions(guide, source);
  const matching = async (filters: Filter[]) => {
    const rows = toSql({ source, filters, bounds: conditions.bounds, figures: [] });
    return (await guide.session.workspace.tables.query(rows, guide.signal, { limit: 1 })).total;
  };
  // A word that happens to be part of a value is a guess. One that the model did not share, and that leaves no rows, was wrong.
  const sure = conditions.filters.filter(
    ({ partial, field }) => !partial || conditions.draft.used.includes(field),
  );
  const guessed = sure.length < conditions.filters.length;
  if (guessed && sure.length > 0 && (await matching(conditions.filters)) === 0)
    conditions.filters = sure;
  const query = planQuery(source, conditions);
  if (query.aggregate || query.order) return runQuery(guide, query);
  if (!whereOf(query))
    return answerFrom(guide, await fromFiles(guide, [path], guide.mentions.rest));
  // Asked for an amount, many rows of amounts are meant to be added up.
  const total = await matching(query.filters);
  const { field } = query;
  return runQuery(
    guide,
    field?.type === 'number' && total > 3
      ? { ...query, aggregate: 'SUM', figures: [field] }
      : query,
  );
};
