import type { Guide } from '../guide';
import { oneLine } from '../spans';
import { readNumbers, settleNegations } from './conditions';
import { findFilters, type Filter } from './filters';
import { namedIn, numeric, sqlQuestion, whereOf, type Query } from './query';
import type { Field, Source } from './source';

const FORMS = ['lookup', 'count', 'sum', 'average', 'highest', 'lowest', 'difference'] as const;
type Form = (typeof FORMS)[number];

const FORM_EXAMPLES = `"what room is Lee in?" => lookup
"how many pupils passed?" => count
"how much went on fuel?" => sum
"which shop sold the most?" => highest
"who arrived first?" => lowest
"how many km did I run in June?" => sum
"typical price of a ticket" => average
"how many more wins has Ann than Bo?" => difference
"the cheapest flight" => lowest
"number of times it rained" => count
"list the late orders" => lookup
"the latest entry" => highest
`;

async function formOf(guide: Guide, request: string): Promise<Form> {
  const lead = `${FORM_EXAMPLES}"${oneLine(request)}" =>`;
  const question = {
    label: 'What kind of answer?',
    prompt: 'Name the calculation that each question needs.',
    lead,
  };
  return (await guide.choose(question, FORMS, (form) => ` ${form}`)) ?? 'lookup';
}

/** The conditions that the message sets on the table's rows. */
export async function readConditions(guide: Guide, source: Source) {
  const filters = await settleNegations(guide, findFilters(source, guide.mentions.rest));
  return { filters, ...(await readNumbers(guide, source, filters)) };
}

/**
 * "And for March?" names a value and nothing else, so it is the question before with that value
 * changed. This finds the question that such a chain began with, and the conditions that it left.
 */
function inherited(guide: Guide, source: Source): { request: string; filters: Filter[] } {
  const isBare = (message: string) => {
    const spent = findFilters(source, message).flatMap(({ terms }) => terms);
    return (
      spent.length > 0 &&
      message.split(/\s+/).length - spent.length <= 4 &&
      !/\.\w{3,4}\b/.test(message)
    );
  };
  const chain = [guide.request];
  for (const message of guide.earlier.toReversed()) {
    if (!isBare(chain[0] ?? '')) break;
    chain.unshift(message);
  }
  const filters = chain.slice(0, -1).flatMap((message) => findFilters(source, message));
  if (filters.length === 0) return { request: guide.request, filters };
  return { request: chain[0] ?? '', filters };
}

const isKey = (field: Field, { table }: Source) => field.distinct >= table.rows * 0.9;

/** Builds the query by small choices, each among things that the table really has. */
export async function planQuery(guide: Guide, source: Source): Promise<Query> {
  const { request, filters: earlier } = inherited(guide, source);
  const own = await readConditions(guide, source);
  const filters = [
    ...new Map([...earlier, ...own.filters].map((filter) => [filter.key, filter])).values(),
  ];
  const query: Query = { source, filters, bounds: own.bounds };
  const text = request.replace(/\S+\.\w{3,4}\b/g, '');

  const free = (fields: Field[]) =>
    fields.filter(
      (field) =>
        !filters.some(
          (filter) =>
            filter.field === field &&
            filter.values.length === 1 &&
            !filter.negated &&
            field.type === 'text',
        ),
    );
  const pick = (
    label: string,
    start: string,
    fields: Field[],
    word = (field: Field) => field.sql,
  ) => {
    const named = namedIn(text, fields);
    return guide.choose(
      sqlQuestion(guide, source, label, start, request),
      named.length > 0 ? named : fields,
      word,
    );
  };
  const numbers = numeric(source).filter(({ sql }) => !/(^|_|\.)id$/i.test(sql));
  const measured = namedIn(text, numbers).filter(
    ({ sql }) => !own.bounds.some((bound) => bound.startsWith(`${sql} `)),
  );
  const amount = (aggregate: string) =>
    pick(
      'Which column holds the figure?',
      `SELECT ${aggregate}(`,
      measured.length > 0 ? measured : numbers,
    );
  const several = filters.find(
    ({ values, partial, negated }) => values.length > 1 && !partial && !negated,
  );

  let form = await formOf(guide, text);
  // "How many hours" adds up a column of hours; it does not count rows.
  if (form === 'count' && measured.length === 1) form = 'sum';
  if (numbers.length === 0 && (form === 'sum' || form === 'average')) form = 'count';
  if (form === 'difference' && several?.field.type !== 'text') form = 'lookup';
  if (form === 'lookup' && own.limit) form = 'highest';

  // A text column that is named but not filtered on is what is counted, or summed, by.
  const [category] = namedIn(text, source.fields).filter(
    (field) =>
      field.type === 'text' &&
      !isKey(field, source) &&
      !filters.some((filter) => filter.field === field),
  );
  if (form === 'count')
    return {
      ...query,
      aggregate: 'COUNT',
      groupBy: filters.length + own.bounds.length === 0 ? category : undefined,
    };
  if (form === 'sum' || form === 'average') {
    const aggregate = form === 'sum' ? 'SUM' : 'AVG';
    const groupBy = category && category.distinct <= 20 ? category : undefined;
    return { ...query, aggregate, field: await amount(aggregate), groupBy };
  }
  if (form === 'difference') {
    const field =
      measured[0] ?? (several && isKey(several.field, source) ? await amount('SUM') : undefined);
    return {
      ...query,
      aggregate: field ? 'SUM' : 'COUNT',
      field,
      groupBy: several?.field,
      difference: true,
    };
  }
  const asked = await pick(
    'Which column is asked for?',
    'SELECT',
    free(source.fields),
    ({ sql }) => ` ${sql}`,
  );
  if (form === 'lookup') return { ...query, field: asked };

  const order = { descending: form === 'highest', limit: own.limit ?? 1 };
  const [repeated] = namedIn(text, free(source.fields)).filter(
    (field) => field.type === 'text' && field.distinct < source.table.rows * 0.7,
  );
  const groupBy =
    asked?.type === 'text' && asked.distinct < source.table.rows * 0.7 ? asked : repeated;
  const start = `SELECT ${(groupBy ?? asked)?.sql} FROM ${source.table.name}${whereOf(query)}`;
  if (groupBy) {
    const field = await guide.choose(
      sqlQuestion(
        guide,
        source,
        'Ranked by what?',
        `${start} GROUP BY ${groupBy.sql} ORDER BY`,
        request,
      ),
      measured.length > 0 ? measured : [undefined, ...numbers],
      (field) => (field ? ` SUM(${field.sql})` : ' COUNT(*)'),
    );
    return { ...query, aggregate: field ? 'SUM' : 'COUNT', field, groupBy, order };
  }
  const sortable = source.fields.filter(({ type }) => type !== 'text');
  const by = await pick('Ranked by what?', `${start} ORDER BY`, sortable, ({ sql }) => ` ${sql}`);
  return { ...query, field: asked, ...(by && { order: { ...order, by } }) };
}
