import type { LoadedTable } from '../catalog';
import type { Field } from '../reading/field';
import { clauseAround, closing, COMPARISONS, is, isName, opening, type Token } from './tokens';

/** One place where a query uses a table's column. */
export interface Reference {
  table: LoadedTable;
  field: Field;
  /** Its first and last token, which differ when a table's name comes first. */
  from: number;
  to: number;
  /** The test that follows it, such as `=`, `in` or `like`, and the constants that it is tested against. */
  test?: string;
  constants: Token[];
}

const isConstant = (token: Token | undefined) =>
  token?.kind === 'string' || token?.kind === 'number' || is(token, 'true', 'false');

function testAfter(tokens: Token[], index: number): Pick<Reference, 'test' | 'constants'> {
  const at = is(tokens[index + 1], 'not') ? index + 2 : index + 1;
  if (!is(tokens[at], ...COMPARISONS, 'like', 'between', 'in')) return { constants: [] };
  const test = tokens[at]?.value;
  let places = test === 'between' ? [at + 1, at + 3] : [at + 1];
  if (test === 'in' && !is(tokens[at + 2], 'select')) {
    places = Array.from({ length: closing(tokens, at + 1) - at - 2 }, (_, i) => at + 2 + i);
  }
  const whole = places.filter((place) => !is(tokens[place + 1], '||', '+', '-', '*', '/'));
  return { test, constants: whole.map((place) => tokens[place] as Token).filter(isConstant) };
}

/** After `SUM(cost) AS cost`, the name means the sum in ORDER BY and outside that subquery. */
function isAlias(tokens: Token[], index: number): boolean {
  return tokens.some((token, at) => {
    if (
      !is(tokens[at - 1], 'as') ||
      token.value.toLowerCase() !== tokens[index]?.value.toLowerCase()
    )
      return false;
    const open = opening(tokens, at);
    const outside = open >= 0 && (index < open || index > closing(tokens, open));
    return outside || clauseAround(tokens, index) === 'order';
  });
}

export function findReferences(tokens: Token[], tables: LoadedTable[]): Reference[] {
  const tableBehind = (alias: string) =>
    tables.find(
      ({ name }) =>
        name === alias ||
        tokens.some(
          (token, at) =>
            token.value === name &&
            isName(token) &&
            tokens[at + (is(tokens[at + 1], 'as') ? 2 : 1)]?.value === alias,
        ),
    );

  return tokens.flatMap((token, to) => {
    if (!isName(token) || is(tokens[to + 1], '(', '.') || is(tokens[to - 1], 'as', 'from', 'join'))
      return [];
    const from = is(tokens[to - 1], '.') ? to - 2 : to;
    const owner = from < to ? tableBehind(tokens[from]?.value ?? '') : undefined;
    for (const table of owner ? [owner] : tables) {
      const field = table.fields.find(({ name }) => name === token.value.toLowerCase());
      if (field && !isAlias(tokens, to))
        return [{ table, field, from, to, ...testAfter(tokens, to) }];
    }
    return [];
  });
}
