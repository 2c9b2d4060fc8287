import { searchTerms } from '../../../formats/terms';
import type { Guide } from '../guide';
import { wordsIn } from '../spans';
import { draftQuery, type Draft } from './draft';
import { findFilters, type Filter } from './filters';
import { namedIn, type Query } from './query';
import type { Field, Source } from './source';

/** The most words, beside the values that it names, in a question that leans on the one before. */
const BARE_WORDS = 4;
const FILE_NAME = /\S+\.\p{L}{3,4}\b:?/gu;

/**
 * "And for June?" names a value and nothing else, so it is the question before with that value
 * changed. This finds the question that such a chain began with, and the conditions as they now stand.
 */
function inherited(guide: Guide, source: Source): { request: string; filters: Filter[] } {
  const isBare = (message: string) => {
    const spent = findFilters(source, message).flatMap(({ terms }) => terms);
    return (
      spent.length > 0 &&
      wordsIn(message).length - spent.length <= BARE_WORDS &&
      !message.match(FILE_NAME)
    );
  };
  const chain = [guide.request];
  for (const message of guide.earlier.toReversed()) {
    if (!isBare(chain[0] ?? '')) break;
    chain.unshift(message);
  }
  const found = chain.map((message) => findFilters(source, message.replace(FILE_NAME, ' ')));
  const start = Math.max(
    0,
    found.findIndex((filters) => filters.length > 0),
  );
  const filters = [...new Map(found.flat().map((filter) => [filter.key, filter])).values()];
  return { request: (chain[start] ?? '').replace(FILE_NAME, 'the table'), filters };
}

/** The rows that the message is about: values that code found, and bounds from the model's draft. */
export async function readConditions(guide: Guide, source: Source) {
  const { request, filters: found } = inherited(guide, source);
  const draft = await draftQuery(guide, source, request, found);
  const filters = found.map((filter) => ({ ...filter, negated: draft.excludes(filter) }));
  const spent = new Set([
    ...found.flatMap(({ terms }) => terms),
    ...searchTerms(source.table.path),
  ]);
  const numbers = wordsIn(request)
    .map((word) => word.replace(/[\p{Sc}#%]|,(?=\d{3})/gu, ''))
    .filter((word) => /^\d+(?:\.\d+)?$/.test(word) && !spent.has(word));
  const bounded = draft.bounds.filter(
    ({ field, value }) =>
      field.type === 'number' && numbers.some((number) => Number(number) === Number(value)),
  );
  const bounds = [
    ...new Set(bounded.map(({ field, operator, value }) => `${field.sql} ${operator} ${value}`)),
  ];
  const limit = numbers
    .map(Number)
    .find(
      (number) =>
        number <= 50 &&
        Number.isInteger(number) &&
        !bounded.some(({ value }) => Number(value) === number),
    );
  return { request, draft, filters, bounds, limit };
}

const repeats = (field: Field | undefined, { table }: Source) =>
  field?.type === 'text' && field.distinct < table.rows * 0.8;

/** The columns whose product is added up: the draft's if they hold numbers, else one that was named. */
function figuresFor(
  { aggregate, order, selected }: Draft,
  named: Field[],
  numbers: Field[],
): Field[] {
  const drafted = [...(aggregate?.of ?? []), order?.by, ...selected].filter(
    (field) => field && numbers.includes(field),
  ) as Field[];
  if (aggregate?.product && drafted.length > 1) return drafted.slice(0, 2);
  return [drafted[0] ?? named[0] ?? numbers.at(-1)].flatMap((field) => field ?? []);
}

/** A query in the form of the model's draft, made only of things that the table really has. */
export async function planQuery(guide: Guide, source: Source): Promise<Query> {
  const { request, draft, filters, bounds, limit } = await readConditions(guide, source);
  const query: Query = { source, filters, bounds, figures: [] };
  const fixed = (field: Field) =>
    filters.some(
      (filter) =>
        filter.subject === field.sql &&
        filter.values.length === 1 &&
        !filter.negated &&
        !filter.partial,
    );
  const open = source.fields.filter((field) => !fixed(field));
  const numbers = open.filter(({ type, name }) => type === 'number' && !/(^|_)id$/i.test(name));
  const named = namedIn(request, numbers).filter(
    ({ sql }) => !bounds.some((bound) => bound.startsWith(`${sql} `)),
  );
  const figures = figuresFor(draft, named, numbers);
  const asked =
    draft.selected.find((field) => open.includes(field) && !/(^|_)id$/i.test(field.name)) ??
    namedIn(request, open)[0];
  const drafted = draft.aggregate?.name;
  // "How many hours" adds up a column of hours; it does not count rows.
  const counts = drafted === 'COUNT' ? named.length !== 1 : figures.length === 0;
  const total = counts
    ? ({ aggregate: 'COUNT' } as const)
    : ({ aggregate: drafted === 'AVG' ? 'AVG' : 'SUM', figures } as const);

  const pair = filters.find(
    ({ values, partial, negated }) => values.length === 2 && !partial && !negated,
  );
  if (pair?.field.type === 'text' && (draft.subtracts || drafted)) {
    return { ...query, ...total, groupBy: pair.field, difference: true };
  }
  const group = [asked, draft.groupBy].find(
    (field) =>
      field && open.includes(field) && (repeats(field, source) || source.joined.includes(field)),
  );
  if (draft.order) {
    const order = { descending: draft.order.descending, limit: limit ?? 1 };
    if (group && (drafted || draft.groupBy)) return { ...query, ...total, groupBy: group, order };
    const by = draft.order.by?.type === 'text' ? undefined : (draft.order.by ?? figures[0]);
    return { ...query, field: asked ?? by, order: { ...order, by } };
  }
  if (!drafted) return { ...query, field: asked };
  const [counted] = draft.aggregate?.distinct ? draft.aggregate.of : [];
  const spoken = (field?: Field) =>
    field && open.includes(field) && namedIn(request, [field]).length > 0;
  const groupBy =
    repeats(counted, source) && spoken(counted)
      ? counted
      : spoken(draft.groupBy) && repeats(draft.groupBy, source)
        ? draft.groupBy
        : undefined;
  return { ...query, ...total, groupBy };
}
