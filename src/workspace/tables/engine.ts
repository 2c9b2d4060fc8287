import type { Cell, Gathered, QueryOptions, QueryResult, Rows, Table } from '../../core/tables';
import { counted, formatBytes } from '../../core/wording';
import { createCatalog, type LoadedTable } from './catalog';
import { describeTable } from './describe';
import { functions, withoutDust } from './query/functions';
import { filterHints, refuseSumsOfText } from './query/hints';
import { dustOf, refine, type Dust } from './query/intent';
import { limits } from './limits';
import type { TableFiles } from './reading/read';
import { findReferences } from './query/references';
import { resultFile } from './save';
import { openDatabase, SqlFault, type Database } from './sqlite';
import { readQuery, resolveQuery } from './query/statement';
import { AGGREGATES, CLAUSE_ENDS, is, render, type Token } from './query/tokens';

const ROWS_RETURNED = 1000;
const ROWS_BEHIND = 200;
const LIST_TABLES =
  /^\s*(?:\.tables|\.schema|show\s+tables|select\b.*\bfrom\s+(?:sqlite_master|sqlite_schema|information_schema\.tables)\b.*)\W*$/is;
const LIST_COLUMNS =
  /^\s*(?:pragma\s+table_info\s*\(|(?:describe|desc|\.schema|show\s+columns\s+from)\s)\s*["'`]?(.+?)["'`]?[\s);]*$/is;

function fetchRows(db: Database, sql: string, limit: number, dust: Dust, columns: string[]): Rows {
  const rows: Cell[][] = [];
  let size = 0;
  const total = db.each(sql, limit, (row) => {
    for (const cell of row) size += typeof cell === 'string' ? cell.length + 8 : 8;
    if (size > limits.resultCharacters) {
      throw new Error(
        `The result is larger than ${formatBytes(limits.resultCharacters)}. Select less.`,
      );
    }
    rows.push(row.map((cell) => withoutDust(cell, dust.decimals, dust.tolerance)));
  });
  if (total > limits.rows) {
    throw new Error(
      `The result has more than ${counted(limits.rows, 'row')}. Add a condition or a LIMIT.`,
    );
  }
  return { columns, rows, total };
}

/** For a query that sums, counts or groups: the same tables and conditions, with nothing computed. */
function behindQuery(tokens: Token[]): string | undefined {
  const outer = (...words: string[]) =>
    tokens.findIndex((token) => token.depth === 0 && is(token, ...words));
  const [select, from, end] = [outer('select'), outer('from'), outer(...CLAUSE_ENDS)];
  const summarises = tokens
    .slice(select, from)
    .some((token, at) => is(token, ...AGGREGATES) && is(tokens[select + at + 1], '('));
  if (
    from < 0 ||
    outer('union', 'except', 'intersect') >= 0 ||
    !(summarises || outer('group') >= 0)
  )
    return;
  return `${render(tokens.slice(0, select))} SELECT * ${render(tokens.slice(from, end < 0 ? undefined : end))}`;
}

const listing = (columns: string[], rows: Cell[][], paths: string[] = []): QueryResult => ({
  columns,
  rows,
  paths,
  total: rows.length,
  notes: [],
  unmatched: false,
});

/** The tables of `files`, on this thread. Calls must not overlap. */
export async function openTables(stored: TableFiles) {
  let gathered: Gathered | undefined;
  const files: TableFiles = {
    async list() {
      const all = await stored.list();
      if (!gathered) return all;
      const { path, csv } = gathered;
      return [...all, { path, kind: 'file', size: csv.length, modified: 0, version: csv }];
    },
    read: async (path) =>
      path === gathered?.path ? new TextEncoder().encode(gathered.csv) : stored.read(path),
  };
  const db = await openDatabase(functions);
  const catalog = createCatalog(files, db);

  /** A rewrite that SQLite does not take, as in the ORDER BY of a UNION, leaves the query as written. */
  function compiles(sql: string) {
    try {
      return db.inspect(sql);
    } catch (error) {
      if (error instanceof SqlFault) return undefined;
      throw error;
    }
  }

  async function query(
    sql: string,
    options: QueryOptions = {},
    onLoaded?: () => void,
  ): Promise<QueryResult> {
    gathered = options.gathered;
    await catalog.refresh(options.withheld);
    if (LIST_TABLES.test(sql))
      return listing(
        ['name', 'file'],
        catalog.knownNames().map(({ name, path }) => [name, path]),
      );
    const asked = LIST_COLUMNS.exec(sql)?.[1];
    if (asked) {
      const tables = await catalog.find(asked);
      const rows = tables.flatMap(({ name, fields }) =>
        fields.map((field) => [name, field.name, field.type]),
      );
      return listing(
        ['table', 'name', 'type'],
        rows,
        tables.map(({ file }) => file.path),
      );
    }

    const { tokens, statement, tables, notes } = await resolveQuery(readQuery(sql), catalog, db);
    onLoaded?.();
    const references = findReferences(tokens, tables);
    refuseSumsOfText(db, tokens, references);
    const shown = tables.flatMap(({ name, fields }) =>
      fields.filter((field) =>
        statement.origins.some((origin) => origin?.table === name && origin.column === field.name),
      ),
    );
    const fields = [...new Set([...references.map(({ field }) => field), ...shown])];
    const dust = dustOf(fields);
    const written = render(tokens);
    notes.push(...refine(tokens, references, dust));

    const { limit = ROWS_RETURNED, saveAs } = options;
    const meant = compiles(render(tokens)) ? render(tokens) : written;
    const result = fetchRows(db, meant, saveAs ? Infinity : limit, dust, statement.columns);
    const source = tables.length > 0 ? behindQuery(tokens) : undefined;
    const columns = source && compiles(source)?.columns;
    let behind: Rows | undefined;
    if (source && columns) {
      const rows = db.all(`${source} LIMIT ${ROWS_BEHIND}`);
      const total =
        rows.length < ROWS_BEHIND
          ? rows.length
          : Number(db.all(`SELECT count(*) FROM (${source})`)[0]?.[0]);
      behind = { columns, rows, total };
    }
    const unmatched = result.total === 0 || behind?.total === 0;
    const about = (table: LoadedTable, note: string) =>
      tables.length > 1 ? `${table.name}: ${note}` : note;
    return {
      ...result,
      rows: result.rows.slice(0, limit),
      notes: [
        ...filterHints(db, tokens, references, unmatched),
        ...notes,
        ...tables.flatMap((table) => table.notes.map((note) => about(table, note))),
        ...fields.flatMap((field) => field.notes),
      ],
      paths: [...new Set(tables.map(({ file }) => file.path))],
      unmatched,
      behind,
      file: saveAs && (await resultFile(result.rows, statement, tables, files, saveAs)),
    };
  }

  return {
    query,
    async describe(path: string, table?: Gathered): Promise<Table[]> {
      gathered = table;
      await catalog.refresh();
      const file = catalog.fileAt(path);
      return file ? (await catalog.load(file)).map((table) => describeTable(table, db)) : [];
    },
    close: db.close,
  };
}
