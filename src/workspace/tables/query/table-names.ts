import type { Catalog, LoadedTable } from '../catalog';
import { RESERVED } from '../names';
import { CLAUSE_ENDS, closing, is, isName, putName, render, type Token } from './tokens';

/** A column may be called "from" too, and `IS DISTINCT FROM` names no table. */
function opensFromClause(tokens: Token[], index: number): boolean {
  const before = tokens[index - 1];
  if (!is(tokens[index], 'from') || !before) return false;
  if (before.kind === 'symbol') return !is(before, ',', '(', '.', '=', '<', '>', '-', '+');
  return !is(before, 'select', 'distinct', 'where', 'and', 'or', 'by', 'on', 'between');
}

function isDefinedByQuery(tokens: Token[], name: string): boolean {
  return tokens.some((token, at) => {
    if (!isName(token) || token.value.toLowerCase() !== name.toLowerCase()) return false;
    const next = is(tokens[at + 1], '(') ? closing(tokens, at + 1) + 1 : at + 1;
    return is(tokens[next], 'as') && is(tokens[next + 1], '(', 'materialized', 'not');
  });
}

/** How many tokens a file's name takes when it is written without quotes, as in `data/sales-2024.csv`. */
function nameLength(tokens: Token[], index: number): number {
  let end = index + 1;
  const continues = (token?: Token) =>
    token && !token.spaced && (token.kind !== 'symbol' || is(token, '.', '-', '/'));
  while (continues(tokens[end])) end++;
  return end - index;
}

export interface Mention {
  /** The tokens that name it: the one after FROM, and those before a dot. */
  tokens: Token[];
  written: string;
  /** Several when a workbook is named without a sheet. */
  tables: LoadedTable[];
}

/** Loads the tables that a query names, however it spells them. */
export async function findMentions(tokens: Token[], catalog: Catalog): Promise<Mention[]> {
  const mentions: Mention[] = [];
  const inFrom = new Set<number>();
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at] as Token;
    if (is(token, 'select', 'where', ...CLAUSE_ENDS)) inFrom.delete(token.depth);
    if (is(token, ')')) inFrom.delete(token.depth + 1);
    const opens = opensFromClause(tokens, at) || is(token, 'join');
    const nested = is(token, '(') && inFrom.has(token.depth) && is(tokens[at - 1], 'from', 'join');
    if (opens || nested) inFrom.add(token.depth + Number(nested));
    else if (!is(token, ',') || !inFrom.has(token.depth)) continue;

    const first = tokens[at + 1];
    if (!first || is(first, 'select', 'with', 'values', 'where', 'from')) continue;
    if (first.kind === 'symbol' && !is(first, '.', '/')) continue;
    const length = nameLength(tokens, at + 1);
    if (is(tokens[at + 1 + length], '(')) continue;
    const bare = render(tokens.slice(at + 1, at + 1 + length))
      .trim()
      .replaceAll('"', '');
    const written = length === 1 && first.kind !== 'word' ? first.value : bare;
    if (isDefinedByQuery(tokens, written)) continue;

    const tables = await catalog.find(written);
    putName(tokens, at + 1, written, length);
    const aliased = (index: number) =>
      is(tokens[index], 'as') ||
      (isName(tokens[index]) &&
        !RESERVED.has(tokens[index]?.value ?? '') &&
        !is(tokens[index], 'left', 'right', 'inner', 'cross', 'full', 'natural', 'window'));
    const qualifiers = tokens.filter(
      (each, index) =>
        isName(each) &&
        each.value.toLowerCase() === written.toLowerCase() &&
        is(tokens[index + 1], '.'),
    );
    const own = tokens[++at] as Token;
    mentions.push({ tokens: aliased(at + 1) ? [own] : [own, ...qualifiers], written, tables });
  }
  return mentions;
}
