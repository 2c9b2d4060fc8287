import type { Cell } from '../../../core/tables';
import { excerpt } from '../../../core/wording';
import { nearest } from '../../../formats/nearest';
import type { LoadedTable } from '../catalog';
import type { Field } from '../reading/field';
import { commonest } from '../describe';
import { likeOperator } from './functions';
import { looseKey } from '../names';
import type { Reference } from './references';
import { quoteName, quoteText, type Database } from '../sqlite';
import { truthOf } from '../reading/text-column';
import { is, type Token } from './tokens';

const CANDIDATES = 20_000;
const MOST_CHECKED = 8;

const show = (value: Cell | undefined) =>
  typeof value === 'string' ? quoteText(excerpt(value, 60)) : String(value);

function holds(db: Database, table: LoadedTable, field: Field, test: string, value: string) {
  const operator = test !== 'like' ? '=' : likeOperator(value, field.ascii);
  const condition = `${quoteName(field.name)} ${operator} ${quoteText(value)}`;
  return db.all(`SELECT 1 FROM ${quoteName(table.name)} WHERE ${condition} LIMIT 1`).length > 0;
}

function missingText(db: Database, { table, field, test = '' }: Reference, value: string): string {
  const missed = `No ${field.name} ${test === 'like' ? 'is like' : 'is'} ${show(value)}.`;
  const other = table.fields.find((each) => each !== field && holds(db, table, each, test, value));
  if (other) return `${missed} That value is in the column ${other.name}.`;
  const wanted = value.replaceAll('%', ' ').trim();
  const column = quoteName(field.name);
  const containing = db
    .all(
      `SELECT DISTINCT ${column} FROM ${quoteName(table.name)}
    WHERE instr(${column}, ${quoteText(wanted)}) LIMIT 4`,
    )
    .map(([cell]) => cell);
  if (containing.length > 1) {
    return `${missed} Some contain it, such as ${containing.slice(0, 2).map(show).join(', ')}. Use ${field.name} LIKE ${quoteText(`%${wanted}%`)}.`;
  }
  const values = commonest(db, table, field, CANDIDATES).values.map(String);
  const near = containing.length > 0 ? containing : nearest(wanted, values);
  if (near.length > 0) return `${missed} Nearest: ${near.map(show).join(', ')}.`;
  if (values.length === 0) return `${missed} The column is empty.`;
  return `${missed} It has ${values.length > 8 ? 'values such as ' : ''}${values.slice(0, 8).map(show).join(', ')}.`;
}

/** "Sales." and "Sáles" are not "Sales", but whoever asked would want to know of them. */
function otherSpellings(
  db: Database,
  { table, field, test, constants }: Reference,
  value: string,
): string[] {
  if (test === 'like' || /\d/.test(value) || value.length < 3) return [];
  const column = quoteName(field.name);
  const asked = constants.map((constant) => quoteText(constant.value)).join();
  const others = db
    .all(
      `SELECT DISTINCT ${column} FROM ${quoteName(table.name)} WHERE ${column} NOT IN (${asked})
      AND abs(length(${column}) - ${value.length}) < 2 LIMIT ${CANDIDATES}`,
    )
    .flat()
    .filter((cell) => looseKey(String(cell)) === looseKey(value));
  if (others.length === 0) return [];
  return [
    `${field.name} also has ${others.slice(0, 3).map(show).join(', ')}, which this does not match.`,
  ];
}

function range(db: Database, { table, field }: Reference): string[] {
  const column = quoteName(field.name);
  const real = field.type === 'date' ? `${column} GLOB '[0-9]*-*'` : `typeof(${column}) != 'text'`;
  const [low, high] =
    db.all(
      `SELECT min(${column}), max(${column}) FROM ${quoteName(table.name)} WHERE ${real}`,
    )[0] ?? [];
  return low === null ? [] : [`${field.name} runs from ${show(low)} to ${show(high)}.`];
}

/**
 * The real values nearest to those that a query looks for in vain. A misspelt word is named even
 * when other rows matched, since it makes the answer wrong just as silently.
 */
export function filterHints(
  db: Database,
  tokens: Token[],
  references: Reference[],
  unmatched: boolean,
): string[] {
  const where = tokens.findIndex((token) => is(token, 'where'));
  const hints = references.slice(0, 50).flatMap((reference) => {
    const { table, field, test = '', constants, from } = reference;
    if (field.type !== 'text')
      return unmatched && where >= 0 && from > where ? range(db, reference) : [];
    if (!['=', '==', '<>', '!=', 'in', 'like'].includes(test)) return [];
    if (field.flag && constants.every(({ value }) => truthOf(value) !== undefined)) return [];
    return constants
      .slice(0, MOST_CHECKED)
      .filter(({ value }) => value !== '')
      .flatMap(({ value }) =>
        holds(db, table, field, test, value)
          ? otherSpellings(db, reference, value)
          : missingText(db, reference, value),
      );
  });
  return [...new Set(hints)].slice(0, 4);
}

/** SQLite adds up words as zeros. */
export function refuseSumsOfText(db: Database, tokens: Token[], references: Reference[]): void {
  for (const { table, field, from, to } of references) {
    const summed =
      is(tokens[from - 2], 'sum', 'total', 'avg') &&
      is(tokens[from - 1], '(') &&
      is(tokens[to + 1], ')');

    if (
      !summed ||
      field.type === 'number' ||
      (field.type === 'text' && (field.mixed || field.flag || field.clock > 0))
    )
      continue;
    const { values } = commonest(db, table, field, 3);
    if (values.length === 0) continue;
    const numbers = table.fields.filter(({ type }) => type === 'number').map(({ name }) => name);
    const advice = numbers.length > 0 ? `Number columns: ${numbers.join(', ')}. ` : '';
    throw new Error(
      `${field.name} cannot be added up: it holds ${values.map(show).join(', ')}. ${advice}To count rows, use COUNT(*).`,
    );
  }
}
