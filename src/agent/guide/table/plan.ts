import type { Conditions } from './conditions';
import type { Draft } from './draft';
import { EACH, namedIn, type Query } from './query';
import type { Field, Source } from './source';

/** Words that no order of dates can answer. */
const SIZE = /\b(?:biggest|largest|dearest|most expensive|(smallest|cheapest))\b/i;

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
  // A price is multiplied by a count. Of two sums of money, the one that was named is meant.
  const counts = drafted.some(({ values }) => values.every((value) => Number.isInteger(value)));
  const one = !counts && named.length === 1 && drafted.find((field) => field === named[0]);
  if (aggregate?.product && drafted.length > 1) return one ? [one] : drafted.slice(0, 2);
  const first = drafted[0] ?? named[0] ?? numbers.at(-1);
  // A subtotal is not what was paid.
  const part = first && /^sub_?total$/i.test(first.name) && !named.includes(first);
  const whole = part ? numbers.find(({ name }) => /^(?:grand_)?total$/i.test(name)) : undefined;
  return [whole ?? first].flatMap((field) => field ?? []);
}

/** A query in the form of the model's draft, made only of things that the table really has. */
export function planQuery(
  source: Source,
  { request, draft, filters, bounds, limit }: Conditions,
): Query {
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
  const date = source.fields.find(({ type }) => type === 'date');
  // A draft that rambles is cut off before its GROUP BY.
  const each = drafted && !draft.order ? (EACH.exec(request)?.[1] ?? '') : '';
  if (
    date &&
    (draft.monthly || /^month$/i.test(each)) &&
    !filters.some(({ key }) => key === '%m')
  ) {
    const groupBy = { ...date, label: 'month', sql: `strftime('%Y-%m', ${date.sql})` };
    return {
      ...query,
      ...total,
      groupBy,
      order: draft.order && { descending: draft.order.descending, limit: limit ?? 1 },
    };
  }
  const group = [asked, draft.groupBy].find(
    (field) =>
      field && open.includes(field) && (repeats(field, source) || source.joined.includes(field)),
  );
  if (draft.order) {
    const order = { descending: draft.order.descending, limit: limit ?? 1 };
    if (group && (drafted || draft.groupBy)) return { ...query, ...total, groupBy: group, order };
    const { type } = draft.order.by ?? {};
    const sized = type === 'date' && figures.length > 0 && SIZE.exec(request);
    if (sized)
      return {
        ...query,
        field: figures[0],
        order: { ...order, by: figures[0], descending: !sized[1] },
      };
    const by = type === 'text' ? undefined : (draft.order.by ?? figures[0]);
    return { ...query, field: asked ?? by, order: { ...order, by } };
  }
  if (!drafted) return { ...query, field: asked };
  const [counted] = draft.aggregate?.distinct ? draft.aggregate.of : [];
  const spoken = (field?: Field) =>
    field && open.includes(field) && namedIn(request, [field]).length > 0;
  const groupBy =
    counted && counted.distinct < source.table.rows && spoken(counted)
      ? counted
      : spoken(draft.groupBy) && repeats(draft.groupBy, source)
        ? draft.groupBy
        : namedIn(each, open).find((field) => repeats(field, source));
  return { ...query, ...total, groupBy, share: draft.divides && !groupBy && drafted !== 'AVG' };
}
