import { comparable, tidyText } from './cells';
import type { Field } from './columns';
import { dateOf, parseDate } from './dates';
import { likeOperator } from './functions';
import { parseAmount, valueOf } from './numbers';
import type { Reference } from './references';
import { quoteText } from './sqlite';
import { clauseAround, closing, COMPARISONS, is, opening, wrap, type Token } from './tokens';

/** How far from a round figure a sum of the query's columns can land by rounding alone. */
export interface Dust {
  decimals: number;
  tolerance: number;
}

export function dustOf(fields: Field[]): Dust {
  const inexact = fields.filter(({ decimals }) => decimals > 0);
  const decimals = Math.max(0, ...inexact.map((field) => field.decimals));
  const magnitude = inexact.reduce((sum, field) => sum + field.magnitude, 0);
  return { decimals, tolerance: Math.min(magnitude * 1e-15, 10 ** -(decimals + 3)) };
}

/** A constant as the column stores it, since a query may spell it as the file does. */
function restate(token: Token, field: Field) {
  const put = (kind: Token['kind'], value: string) =>
    Object.assign(token, { kind, value, text: kind === 'string' ? quoteText(value) : value });
  if (token.kind === 'number') {
    if (field.type === 'text' && !field.mixed) put('string', token.text);
    return;
  }
  const tidy = tidyText(token.value);
  const text = field.ascii && /[‘’“”–—]/.test(tidy) ? comparable(tidy) : tidy;
  const date = field.type === 'date' ? parseDate(text) : undefined;
  const amount = field.type === 'number' ? parseAmount(text) : undefined;
  const stamp = date && dateOf(date, field.order);
  if (amount) put('number', String(valueOf(amount, field.mark)));
  else put('string', (field.timed ? stamp : stamp?.replace(' 00:00:00', '')) ?? text);
}

function refineReference(tokens: Token[], reference: Reference, all: Reference[]) {
  const { field, from, to, test, constants } = reference;
  const [before, after] = [tokens[from - 1], tokens[to + 1]];
  const around = (open: string, close: string) => wrap(tokens, from, to, open, close);
  const equality = ['=', '==', '<>', '!=', 'in'].includes(test ?? '');
  if (test !== 'like') for (const constant of constants) restate(constant, field);

  // A spreadsheet's empty cell is equal to '' and is unequal to any word.
  const [constant] = constants;
  if (after && constant?.kind === 'string' && !is(before, '||')) {
    if (constant.value === '' && is(after, '=', '=='))
      [after.text, constant.text] = [' IS ', 'NULL'];
    if (constant.value !== '' && is(after, '<>', '!=')) after.text = ' IS NOT ';
  }
  if (equality && field.type === 'text') {
    for (const each of constants) if (/^0\d+$/.test(each.text)) each.text = quoteText(each.text);
  }

  const caller = tokens[opening(tokens, from) - 1];
  const summarised =
    is(before, '(') && is(after, ')') && is(caller, 'sum', 'total', 'avg', 'min', 'max', 'median');
  const sorted =
    is(before, 'by', ',') &&
    clauseAround(tokens, from) === 'order' &&
    (!after || is(after, ',', ')', 'asc', 'desc', 'limit'));
  const ranged = test !== undefined && !equality && test !== 'like';
  const computed = [before, after].some((token) => is(token, '+', '-', '*', '/'));
  const partner = all.find(
    (other) =>
      (is(after, '+', '-') && other.from === to + 2) ||
      (is(before, '+', '-') && other.to === from - 2),
  );

  if (field.type === 'date') {
    const lengths = new Set(constants.map(({ value }) => value.length));
    const [length = 0] = lengths;
    // A day includes its times, a month its days and a year its months.
    const coarser = lengths.size === 1 && [4, 7, field.timed ? 10 : 4].includes(length);
    if (test !== 'like' && coarser && constants.every(({ value }) => /^\d{4}/.test(value))) {
      around('CAST(substr(', `, 1, ${length}) AS TEXT)`);
    } else if (partner?.field.type === 'date') around('julianday(', ')');
    if (field.mixed && (summarised || sorted || ranged)) {
      const name = tokens
        .slice(from, to + 1)
        .map(({ kind, value }) => (kind === 'symbol' ? value : `"${value}"`));
      around(`CAST(iif(${name.join('')} GLOB '[0-9][0-9][0-9][0-9]-*', `, ', NULL) AS TEXT)');
    }
    return;
  }
  const numeric = constants.length > 0 && constants.every(({ kind }) => kind === 'number');
  if (
    field.mixed &&
    (summarised || sorted || computed || (ranged && (numeric || field.type === 'number')))
  ) {
    // MIN and MAX of codes such as 007 should still give the code.
    const code = field.type === 'text' && summarised && is(caller, 'min', 'max') && field.padded;
    if (!code) around('number(', `, '${field.mark}')`);
  }
  // Debit and credit columns each leave the other's rows empty.
  if (field.type === 'number' && partner && is(caller, 'sum', 'total')) around('ifnull(', ', 0)');
}

/** Empty cells go last in both directions, so that the cheapest item is not one with no price. */
function blanksLast(tokens: Token[], order: number) {
  const depth = tokens[order]?.depth ?? 0;
  for (let at = order + 2; at < tokens.length; at++) {
    const [token, next] = [tokens[at] as Token, tokens[at + 1]];
    const ends =
      !next ||
      next.depth < depth ||
      (next.depth === depth && is(next, 'limit', 'rows', 'range', 'groups'));
    const last = ends || (next.depth === depth && is(next, ','));
    if (last && !is(token, 'desc') && !is(tokens[at - 1], 'nulls')) token.text += ' NULLS LAST ';
    if (ends) return;
  }
}

/** `year / 10 * 10` and `(month + 2) / 3` sort whole numbers into groups. Any other division is exact. */
function dividesWholly(tokens: Token[], at: number): boolean {
  const divisor = tokens[at + 1];
  if (divisor?.kind !== 'number') return false;
  const times = is(tokens[at + 2], ')') ? at + 3 : at + 2;
  if (is(tokens[times], '*') && tokens[times + 1]?.text === divisor.text) return true;
  const start = is(tokens[at - 1], ')') ? opening(tokens, at - 2) : at;
  return tokens.slice(start, at).some((token) => is(token, 'strftime', 'month'));
}

/**
 * Where SQLite would run a query without complaint and answer another question than a person or a
 * small model meant by it, this makes the query say what was meant. docs/tables.md lists the cases.
 */
export function refine(tokens: Token[], references: Reference[], dust: Dust): void {
  for (const reference of references) refineReference(tokens, reference, references);
  tokens.forEach((token, at) => {
    const [before, after] = [tokens[at - 1], tokens[at + 1]];
    const end = is(after, '(') ? closing(tokens, at + 1) : -1;
    if (is(token, 'like') && end < 0 && !is(tokens[at + 2], 'escape')) {
      const constant = after?.kind === 'string' && !is(tokens[at + 2], '||');
      const plain = references.some(
        ({ field, constants }) => field.ascii && constants[0] === after,
      );
      token.text = constant ? likeOperator(after.value, plain) : 'MATCH';
    }
    if (
      token.kind === 'string' &&
      is(before, '=', '==', '<>', '!=') &&
      is(tokens[at - 2], ')') &&
      !is(after, 'collate')
    ) {
      token.text += ' COLLATE anycase ';
    }
    if (is(token, '/') && !dividesWholly(tokens, at)) token.text = '* 1.0 /';
    const formatted = is(token, 'strftime') && /^%[YmdHwWj]$/.test(tokens[at + 2]?.value ?? '');
    if (end > 0 && (formatted || is(token, 'year', 'month', 'day'))) {
      if (is(tokens[end + 1], ...COMPARISONS, 'in', 'between'))
        wrap(tokens, at, end, 'CAST(', ' AS INTEGER)');
    }
    if (
      is(token, 'sum', 'total') &&
      end > 0 &&
      dust.decimals > 0 &&
      !is(tokens[end + 1], 'over', 'filter')
    ) {
      wrap(tokens, at, end, 'without_dust(', `, ${dust.decimals}, ${dust.tolerance})`);
    }
  });
  tokens.forEach(
    (token, at) => is(token, 'order') && is(tokens[at + 1], 'by') && blanksLast(tokens, at),
  );
}
