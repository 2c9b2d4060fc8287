import { sum } from '../../../core/sum';
import { refineReference } from './column-intent';
import type { Field } from '../reading/field';
import { likeOperator } from './functions';
import type { Reference } from './references';
import { closing, COMPARISONS, is, opening, wrap, type Token } from './tokens';

/** How far from a round figure a sum of the query's columns can land by rounding alone. */
export interface Dust {
  decimals: number;
  tolerance: number;
}

export function dustOf(fields: Field[]): Dust {
  const inexact = fields.filter(({ decimals }) => decimals > 0);
  const decimals = Math.max(0, ...inexact.map((field) => field.decimals));
  const magnitude = sum(inexact, (field) => field.magnitude);
  return { decimals, tolerance: Math.min(magnitude * 1e-15, 10 ** -(decimals + 3)) };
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
 * It returns notes on what it assumed.
 */
export function refine(tokens: Token[], references: Reference[], dust: Dust): string[] {
  const notes = references.flatMap(
    (reference) => refineReference(tokens, reference, references) ?? [],
  );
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
  return [...new Set(notes)];
}
