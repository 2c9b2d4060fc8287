import { comparable, tidyText } from '../reading/cells';
import { dateOf, parseDate } from '../reading/dates';
import type { Field } from '../reading/field';
import { parseAmount, valueOf } from '../reading/numbers';
import type { Reference } from './references';
import { quoteName, quoteText } from '../sqlite';
import { padClock, truthOf } from '../reading/text-column';
import { clauseAround, is, opening, wrap, type Token } from './tokens';

const EQUALITIES = ['=', '==', '<>', '!=', 'in'];

const put = (token: Token, kind: Token['kind'], value: string) =>
  Object.assign(token, { kind, value, text: kind === 'string' ? quoteText(value) : value });

/** A constant as the column stores it, since a query may spell it as the file does. */
function restate(token: Token, field: Field) {
  if (token.kind !== 'string') return;
  const tidy = tidyText(token.value);
  const text = field.ascii && /[‘’“”–—]/.test(tidy) ? comparable(tidy) : tidy;
  const date = field.type === 'date' ? parseDate(text) : undefined;
  const amount = field.type === 'number' ? parseAmount(text) : undefined;
  const stamp = date && dateOf(date, field.order);
  if (amount) put(token, 'number', String(valueOf(amount, field.mark)));
  else if (stamp) put(token, 'string', field.timed ? stamp : stamp.replace(' 00:00:00', ''));
  else put(token, 'string', padClock(text, field.clock));
}

/** What the query does with a column at one place. */
function useOf(tokens: Token[], { from, to, test }: Reference, all: Reference[]) {
  const [before, after] = [tokens[from - 1], tokens[to + 1]];
  const caller = tokens[opening(tokens, from) - 1];
  const alone = is(before, '(') && is(after, ')');
  return {
    caller,
    summed: alone && is(caller, 'sum', 'total', 'avg', 'median'),
    extreme: alone && is(caller, 'min', 'max'),
    sorted:
      is(before, 'by', ',') &&
      (!after || is(after, ',', ')', 'asc', 'desc', 'limit')) &&
      clauseAround(tokens, from) === 'order',
    ranged: test !== undefined && test !== 'like' && !EQUALITIES.includes(test),
    computed: [before, after].some((token) => is(token, '+', '-', '*', '/')),
    condition:
      is(before, 'where', 'and', 'or', 'not', 'when') &&
      test === undefined &&
      !is(after, 'is', 'not'),
    /** The column that it is added to, or taken from. */
    partner: all.find(
      (other) =>
        (is(after, '+', '-') && other.from === to + 2) ||
        (is(before, '+', '-') && other.to === from - 2),
    ),
  };
}

type Use = ReturnType<typeof useOf>;

function refineDate(tokens: Token[], { field, from, to, test, constants }: Reference, use: Use) {
  if (field.mixed && (use.extreme || use.sorted || use.ranged)) {
    const name = tokens
      .slice(from, to + 1)
      .map(({ kind, value }) => (kind === 'symbol' ? value : quoteName(value)));
    wrap(
      tokens,
      from,
      to,
      `CAST(iif(${name.join('')} GLOB '[0-9][0-9][0-9][0-9]-*', `,
      ', NULL) AS TEXT)',
    );
  }
  // A day includes its times, a month its days and a year its months.
  const [length = 0, other] = new Set(constants.map(({ value }) => value.length));
  const coarser = !other && (length === 4 || length === 7 || (field.timed && length === 10));
  if (test !== 'like' && coarser && constants.every(({ value }) => /^\d{4}/.test(value))) {
    wrap(tokens, from, to, 'CAST(substr(', `, 1, ${length}) AS TEXT)`);
  } else if (use.partner?.field.type === 'date') wrap(tokens, from, to, 'julianday(', ')');
  else if (
    use.extreme &&
    (is(tokens[from - 3], '-') || (is(tokens[to + 2], '-') && is(tokens[to + 3], 'min', 'max')))
  ) {
    wrap(tokens, from, to, 'julianday(', ')');
  }
}

/** Makes one use of a column mean what its values mean. Returns a note if that took an assumption. */
export function refineReference(
  tokens: Token[],
  reference: Reference,
  all: Reference[],
): string | undefined {
  const { field, from, to, test = '', constants } = reference;
  const use = useOf(tokens, reference, all);
  const around = (open: string, close = ')') => wrap(tokens, from, to, open, close);
  if (test !== 'like') for (const constant of constants) restate(constant, field);

  // A spreadsheet's empty cell is equal to '' and is unequal to any word.
  const [operator, [constant]] = [tokens[to + 1], constants];
  if (operator && constant?.kind === 'string' && !is(tokens[from - 1], '||')) {
    if (constant.value === '' && is(operator, '=', '=='))
      [operator.text, constant.text] = [' IS ', 'NULL'];
    if (constant.value !== '' && is(operator, '<>', '!=')) operator.text = ' IS NOT ';
  }
  if (field.type === 'date') return void refineDate(tokens, reference, use);

  const equality = EQUALITIES.includes(test) && constants.length > 0;
  const truths = equality && constants.every(({ value }) => truthOf(value) !== undefined);
  if (field.flag && (truths || use.summed || use.condition)) {
    for (const each of constants) each.text = String(truthOf(each.value));
    return void around('truth(');
  }
  if (field.clock > 0 && use.summed) {
    around('clock(');
    return `${field.name} was added up with 1:30 as 1.5.`;
  }
  if (equality && field.type === 'text') {
    for (const each of constants) if (each.kind === 'number') put(each, 'string', each.text);
  }

  const atExtreme =
    field.mixed &&
    !field.padded &&
    is(tokens[to + 3], 'select') &&
    is(tokens[to + 4], 'min', 'max');
  const measured =
    atExtreme || (use.ranged && (field.type === 'number' || constant?.kind === 'number'));
  // MIN and MAX of codes such as 007 should still give the code.
  const numeric = use.summed || use.sorted || use.computed || (use.extreme && !field.padded);
  if (field.mixed ? measured || numeric : measured && field.type === 'text' && !field.clock) {
    around('number(', `, '${field.mark}')`);
  }
  // Debit and credit columns each leave the other's rows empty.
  if (field.type === 'number' && use.partner && is(use.caller, 'sum', 'total'))
    around('ifnull(', ', 0)');
  return undefined;
}
