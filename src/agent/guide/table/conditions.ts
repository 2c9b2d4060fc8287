import { fold } from '../../../formats/nearest';
import { searchTerms } from '../../../formats/terms';
import type { Guide } from '../guide';
import { wordsIn } from '../spans';
import { draftQuery } from './draft';
import { findFilters, literal, type Filter } from './filters';
import { withPeriod } from './period';
import { EACH, namedIn } from './query';
import type { Source } from './source';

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
  // "And for each shop?" breaks the question before down.
  const before = guide.earlier.at(-1);
  const opens = /^\W*(?:and|now|by|per|for)\b/i.test(guide.request);
  const splits =
    before && opens && EACH.test(guide.request) && wordsIn(guide.request).length <= BARE_WORDS;
  const chain = [splits ? `${before} ${guide.request}` : guide.request];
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
  const filters = await withPeriod(
    guide,
    request,
    draft,
    found.map((filter) => ({ ...filter, negated: draft.excludes(filter) })),
  );
  const spent = new Set([
    ...found.flatMap(({ terms }) => terms),
    ...searchTerms(source.table.path),
  ]);
  const numbers = wordsIn(request)
    .map((word) => word.replace(/[\p{Sc}#%]|,(?=\d{3})/gu, ''))
    .filter((word) => /^\d+(?:\.\d+)?$/.test(word) && !spent.has(word));
  const stated = draft.bounds.filter(
    ({ field, value }) =>
      field.type === 'number' && numbers.some((number) => Number(number) === Number(value)),
  );
  // One figure in the request is one condition, on the column that it names or else on the last.
  const bounded = stated.filter((bound) => {
    const alike = stated.filter(({ value }) => value === bound.value).map(({ field }) => field);
    if (numbers.filter((number) => Number(number) === Number(bound.value)).length > 1) return true;
    const named = namedIn(request, alike);
    return named.length > 0 ? named.includes(bound.field) : bound.field === alike.at(-1);
  });
  const bounds = [
    ...new Set(bounded.map(({ field, operator, value }) => `${field.sql} ${operator} ${value}`)),
    ...draft.compared.map(({ left, operator, right }) => `${left.sql} ${operator} ${right.sql}`),
    // A yes-or-no column is asked about by its name, and not by its values.
    ...draft.equals.flatMap(({ field, value }) => {
      const real =
        field.distinct === 2 && field.all.find((own) => fold(String(own)) === fold(value));
      const open = !found.some((filter) => filter.field === field);
      return real && open && namedIn(request, [field]).length > 0
        ? `${field.sql} = ${literal(real)}`
        : [];
    }),
    ...namedIn(request, draft.blank).map(({ sql }) => `${sql} IS NULL`),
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

export type Conditions = Awaited<ReturnType<typeof readConditions>>;
