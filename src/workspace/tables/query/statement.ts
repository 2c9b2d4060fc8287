import { messageOf } from '../../../core/failure';
import { listed, type Catalog, type LoadedTable } from '../catalog';
import { resolveColumns } from './column-names';
import type { Database, Statement } from '../sqlite';
import { findMentions, type Mention } from './table-names';
import { is, tokenize, type Token } from './tokens';

const LONGEST_QUERY = 20_000;
const READ_ONLY =
  'Tables are read-only: write one SELECT. To make a changed table, select its rows and give save_to a file name.';

export interface Resolved {
  tokens: Token[];
  statement: Statement;
  tables: LoadedTable[];
  notes: string[];
}

/** One query, with the forms that other databases use put into SQLite's. */
export function readQuery(sql: string): Token[] {
  if (sql.length > LONGEST_QUERY)
    throw new Error(`A query may have at most ${LONGEST_QUERY.toLocaleString('en')} characters.`);
  const tokens = tokenize(sql.trim().replace(/^```\w*\s([^]*)```$/, '$1'));
  while (is(tokens.at(-1), ';')) tokens.pop();
  if (tokens.length === 0) throw new Error('The query is empty. Write a SELECT.');
  if (tokens.some((token) => is(token, ';'))) throw new Error('Run one query at a time.');
  for (let at = 0; at < tokens.length; at++) {
    const [token, next, third, fourth] = tokens.slice(at, at + 4) as [Token, ...Token[]];
    if (is(token, 'strftime') && /%[aAbB]/.test(third?.value ?? '')) {
      throw new Error(
        'strftime has no names of months or days. Use %m (01 to 12) or %w (0 is Sunday).',
      );
    }
    if (is(token, 'ilike')) Object.assign(token, { text: 'LIKE', value: 'like' });
    if (
      is(token, 'extract') &&
      next &&
      third &&
      is(third, 'year', 'month', 'day') &&
      is(fourth, 'from')
    ) {
      tokens.splice(at, 4, { ...third, spaced: true, depth: token.depth }, next);
    }
    if (at === 1 && is(token, 'top') && next?.kind === 'number' && !is(third, ',', 'from')) {
      tokens.push(...tokenize(` LIMIT ${tokens.splice(at, 2)[1]?.text}`));
    }
  }
  return tokens;
}

function attempt(
  tokens: Token[],
  mentions: Mention[],
  choice: LoadedTable[],
  db: Database,
): Resolved {
  mentions.forEach((mention, index) => {
    const name = choice[index]?.name ?? '';
    for (const token of mention.tokens)
      Object.assign(token, { kind: 'name', text: `"${name}"`, value: name });
  });
  const [own, tables] = [structuredClone(tokens), [...new Set(choice)]];
  const statement = resolveColumns(own, tables, db);
  if (!statement.readOnly) throw new Error(READ_ONLY);
  return { tokens: own, statement, tables, notes: [] };
}

/** Loads what the query names and gives it the real names. A workbook stands for the one sheet that fits. */
export async function resolveQuery(
  tokens: Token[],
  catalog: Catalog,
  db: Database,
): Promise<Resolved> {
  const writes = tokens.some(
    (token, at) =>
      token.depth === 0 && is(tokens[at - 1], ')') && is(token, 'delete', 'update', 'insert'),
  );
  if (writes || !is(tokens[0], 'select', 'with', 'values')) throw new Error(READ_ONLY);
  const mentions = await findMentions(tokens, catalog);
  const open = mentions.find(({ tables }) => tables.length > 1);
  const choose = (sheet?: LoadedTable) =>
    mentions.map(({ tables, written }) => {
      const [first, second] = tables as [LoadedTable, ...LoadedTable[]];
      if (!second) return first;
      if (sheet && tables.includes(sheet)) return sheet;
      throw new Error(
        `${written} holds several tables. Use one of: ${listed(tables.map(({ name }) => name))}.`,
      );
    });
  if (!open) return attempt(tokens, mentions, choose(), db);

  // A cover sheet or a page of notes has one column, and is not what anyone means.
  const wide = open.tables.filter(({ fields, rows }) => fields.length > 1 && rows > 0);
  const faults: string[] = [];
  const fitting = (wide.length > 0 ? wide : open.tables).flatMap((sheet) => {
    try {
      return [{ sheet, resolved: attempt(tokens, mentions, choose(sheet), db) }];
    } catch (error) {
      faults.push(messageOf(error));
      return [];
    }
  });
  const sheets = `${open.written} holds the tables ${listed(open.tables.map(({ name }) => name))}.`;
  const [only, rival] = fitting;
  if (!only) throw new Error(`${faults[0]} ${sheets}`);
  if (rival) throw new Error(`${sheets} Use one of those names, or join them with UNION ALL.`);
  return { ...only.resolved, notes: [`${sheets} This is ${only.sheet.name}.`] };
}
