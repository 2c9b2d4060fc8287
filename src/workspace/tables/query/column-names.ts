import { nearest } from '../../../formats/nearest';
import { listed, type LoadedTable } from '../catalog';
import type { Field } from '../reading/field';
import { looseKey, RESERVED, slug } from '../names';
import { quoteText, SqlFault, type Database, type Statement } from '../sqlite';
import { AGGREGATES, COMPARISONS, is, isName, opening, putName, render, tokenize } from './tokens';
import type { Token } from './tokens';

/** The one column that `written` is another spelling of. */
function fieldCalled(written: string, fields: Field[]): Field | undefined {
  const key = looseKey(written);
  const spellings: ((field: Field) => boolean)[] = [
    ({ header }) => header.toLowerCase() === written.replace(/\s+/g, ' ').trim().toLowerCase(),
    ({ header, name }) => key !== '' && [header, name].some((text) => looseKey(text) === key),
    ({ header }) => key !== '' && looseKey(header.replace(/[([].*/, '')) === key,
  ];
  const [exact, ...loose] = spellings.map((spelled) => fields.filter(spelled));
  return (
    exact?.[0] ?? loose.find((found) => new Set(found.map(({ name }) => name)).size === 1)?.[0]
  );
}

/**
 * Headers written in ways that SQLite would take for something else without complaint:
 * `SELECT Unit Price` for a column and its alias, `SUM('Price')` and `SUM(2024)` for constants.
 */
function claimHeaders(tokens: Token[], fields: Field[]) {
  const names = new Set(fields.map(({ name }) => name));
  const phrases = fields
    .map(({ name, header }) => ({ name, parts: tokenize(header) }))
    .filter(
      ({ parts }) =>
        parts.length > 1 && !RESERVED.has(parts.at(-1)?.value ?? '') && !is(parts[1], 'by'),
    )
    .filter(({ parts }) => !(is(parts[0], ...AGGREGATES) && is(parts[1], '(') && !parts[1]?.spaced))
    .filter(
      ({ parts }) =>
        parts.some((part) => part.kind === 'word' && !names.has(part.value)) ||
        parts.every((part) => part.kind === 'word'),
    )
    .sort((a, b) => b.parts.length - a.parts.length);
  for (let at = 0; at < tokens.length; at++) {
    const phrase = phrases.find(({ parts }) =>
      parts.every(
        (part, i) =>
          is(tokens[at + i], part.value) ||
          (part.kind === 'number' && tokens[at + i]?.text === part.text),
      ),
    );
    if (phrase) putName(tokens, at, phrase.name, phrase.parts.length);

    const [token, before, after] = [tokens[at] as Token, tokens[at - 1], tokens[at + 1]];
    if (token.kind !== 'string' && !(token.kind === 'number' && token.text.length > 2)) continue;
    const summed = is(before, '(') && is(tokens[at - 2], ...AGGREGATES) && is(after, ')');
    const selected =
      token.depth === 0 && is(before, 'select', 'distinct', ',') && is(after, ',', 'from');
    const tested =
      is(before, 'where', 'and', 'or') &&
      is(after, ...COMPARISONS, 'like') &&
      !isName(tokens[at + 2]);
    const sorted = is(before, 'by');
    const labels =
      selected &&
      tokens.some(
        (each, index) =>
          is(each, 'union') || (is(each, ...AGGREGATES) && is(tokens[index + 1], '(')),
      );
    const field =
      (summed || selected || tested || sorted) && !labels && fieldCalled(token.value, fields);
    if (field) putName(tokens, at, field.name);
  }
}

function indexAt(tokens: Token[], offset: number): number {
  const encoder = new TextEncoder();
  let end = 0;
  return tokens.findIndex((token) => (end += encoder.encode(render([token])).length) > offset);
}

/** Double quotes are for names, but where a value belongs they can only mean text. */
function standsForValue(tokens: Token[], at: number): boolean {
  if (is(tokens[at - 1], ...COMPARISONS, 'like', 'glob', 'between', 'then', 'else', '||'))
    return true;
  if (is(tokens[at - 1], 'and') && is(tokens[at - 3], 'between')) return true;
  const open = opening(tokens, at);
  return (
    is(tokens[open - 1], 'in') ||
    tokens[at]?.value.includes('%') === true ||
    (open > 0 && is(tokens[at - 1], ','))
  );
}

/** Mends the word that SQLite stumbled on, if there is only one thing that it can mean. */
function mend(tokens: Token[], fault: SqlFault, fields: Field[]): boolean {
  const from = Math.max(0, indexAt(tokens, fault.offset));
  const missing = /^no such column: (?:"(.*)" - should.*|(.*))$/s.exec(fault.message);
  const wanted = (missing?.[1] ?? missing?.[2] ?? '').toLowerCase();
  const at = missing
    ? tokens.findIndex(
        (token, index) =>
          index >= from &&
          isName(token) &&
          !is(tokens[index + 1], '.') &&
          `.${wanted}`.endsWith(`.${token.value.toLowerCase()}`),
      )
    : ([from, from - 1].find(
        (index) => tokens[index]?.kind === 'word' && fieldCalled(tokens[index].value, fields),
      ) ?? -1);
  const token = tokens[at];
  if (!token) return false;
  const field = fieldCalled(token.value, fields);
  if (field && field.name !== token.value.toLowerCase()) putName(tokens, at, field.name);
  else if (missing && !field && token.kind === 'name' && standsForValue(tokens, at)) {
    Object.assign(token, { kind: 'string', text: quoteText(token.value) });
  } else return false;
  return true;
}

function explain(fault: SqlFault, tables: LoadedTable[]): Error {
  const columns = tables.map(
    ({ name, fields }) => `${name} has: ${listed(fields.map((field) => field.name))}.`,
  );
  const missing = /^no such column: "?(.*?)(?:" - should.*)?$/s.exec(fault.message)?.[1];
  if (missing === undefined) {
    const shared = /^ambiguous column name: (.*)/.exec(fault.message)?.[1];
    const advice = shared
      ? [`Put its table first, as in ${tables[0]?.name}.${shared}.`]
      : ['Write SQLite.', ...columns];
    return new Error([`${fault.message}.`, ...advice].join(' '));
  }
  const names = new Set(tables.flatMap(({ fields }) => fields.map(({ name }) => name)));
  const near = nearest(slug(missing.replace(/^\w+\./, '')), names, 2);
  const advice =
    tables.length === 0
      ? 'Name a table with FROM.'
      : near.length > 0
        ? `Did you mean ${near.join(' or ')}?`
        : '';
  return new Error(
    [`There is no column ${missing}.`, advice, ...columns].filter(Boolean).join(' '),
  );
}

/** Gives every column its name in the database, in place. Throws an error that holds the real names. */
export function resolveColumns(tokens: Token[], tables: LoadedTable[], db: Database): Statement {
  const fields = tables.flatMap((table) => table.fields);
  claimHeaders(tokens, fields);
  for (let left = tokens.length; ; left--) {
    try {
      return db.inspect(render(tokens));
    } catch (fault) {
      if (!(fault instanceof SqlFault)) throw fault;
      if (left <= 0 || !mend(tokens, fault, fields)) throw explain(fault, tables);
    }
  }
}
