import loadSqlite, { type SqlValue } from '@sqlite.org/sqlite-wasm';
import type { Cell } from '../../core/tables';
import { formatBytes } from '../../core/wording';
import { comparable } from './reading/cells';
import { limits } from './limits';

interface Origin {
  table: string;
  column: string;
}

export interface Statement {
  columns: string[];
  /** For each result column that is simply a table's column, which. */
  origins: (Origin | undefined)[];
  readOnly: boolean;
}

/** `offset` counts the bytes of the query before the word at fault, and is -1 if there is none. */
export class SqlFault extends Error {
  readonly offset: number;
  constructor(message: string, offset: number) {
    super(message);
    this.offset = offset;
  }
}

export type SqlFunction = (...values: Cell[]) => Cell | undefined;
export type Database = Awaited<ReturnType<typeof openDatabase>>;

export const quoteName = (name: string): string => `"${name.replaceAll('"', '""')}"`;
export const quoteText = (text: string): string => `'${text.replaceAll("'", "''")}'`;

const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
const toCell = (value: SqlValue): Cell =>
  typeof value === 'bigint'
    ? String(value)
    : typeof value === 'object' && value
      ? '(binary)'
      : value;

/** Orders UTF-8 as its lower case would sort. ASCII, the usual case, is compared without decoding. */
function compareAnyCase(heap: Uint8Array, a: number, aSize: number, b: number, bSize: number) {
  const lower = (byte: number) => (byte >= 65 && byte <= 90 ? byte + 32 : byte);
  for (let i = 0; i < aSize && i < bSize; i++) {
    const [x, y] = [heap[a + i] ?? 0, heap[b + i] ?? 0];
    if (x === y) continue;
    if (x < 128 && y < 128) {
      if (lower(x) !== lower(y)) return lower(x) - lower(y);
      continue;
    }
    const text = (at: number, size: number) =>
      comparable(decoder.decode(heap.subarray(at, at + size)));
    const [left, right] = [text(a, aSize), text(b, bSize)];
    return left === right ? 0 : left < right ? -1 : 1;
  }
  return aSize - bSize;
}

function load() {
  // The library reads its settings from this global. Its storage back ends are never wanted here.
  const quiet = () => undefined;
  const vfs = { kvvfs: true, opfs: true, 'opfs-vfs': true, 'opfs-sahpool': true, 'opfs-wl': true };
  Object.assign(globalThis, { sqlite3ApiConfig: { warn: quiet, error: quiet, disable: { vfs } } });
  return loadSqlite();
}

let library: ReturnType<typeof load> | undefined;

/** An empty database in memory, with `functions` and the collation `anycase`. */
export async function openDatabase(functions: Record<string, SqlFunction>) {
  const { oo1, capi, wasm } = await (library ??= load());
  const db = new oo1.DB();
  const pointer = db.pointer ?? 0;
  db.exec(`PRAGMA hard_heap_limit = ${limits.memoryBytes}; PRAGMA journal_mode = OFF`);
  const compare = (_: number, aSize: number, a: number, bSize: number, b: number) =>
    compareAnyCase(wasm.heap8u(), a, aSize, b, bSize);
  db.checkRc(capi.sqlite3_create_collation_v2(pointer, 'anycase', capi.SQLITE_UTF8, 0, compare, 0));
  for (const [name, run] of Object.entries(functions)) {
    const xFunc = (_: number, ...values: SqlValue[]) => run(...values.map(toCell)) ?? null;
    db.createFunction({ name, xFunc, arity: run.length || -1, deterministic: true });
  }

  function withStatement<Value>(
    sql: string,
    use: (statement: ReturnType<typeof db.prepare>) => Value,
  ) {
    let statement;
    try {
      return use((statement = db.prepare(sql)));
    } catch (cause) {
      if (!(cause instanceof Error) || !('resultCode' in cause)) throw cause;
      if (cause.resultCode === capi.SQLITE_NOMEM) {
        const limit = formatBytes(limits.memoryBytes);
        throw new Error(`Stopped at the memory limit of ${limit}. Ask for less at once.`, {
          cause,
        });
      }
      throw new SqlFault(capi.sqlite3_errmsg(pointer), capi.sqlite3_error_offset(pointer));
    } finally {
      statement?.finalize();
    }
  }

  /** Binds through the wasm exports: the library's own `bind` takes several times as long. */
  function insertRows(statement: number, columns: Cell[][]) {
    const raw = wasm.exports;
    let [buffer, room] = [0, 0];
    for (let row = 0; row < (columns[0]?.length ?? 0); row++) {
      for (let column = 0; column < columns.length; column++) {
        const cell = columns[column]?.[row] ?? null;
        if (cell === null) raw.sqlite3_bind_null(statement, column + 1);
        else if (typeof cell === 'number') raw.sqlite3_bind_double(statement, column + 1, cell);
        else {
          if (cell.length * 3 > room) buffer = wasm.realloc(buffer, (room = cell.length * 6));
          const size = encoder.encodeInto(
            cell,
            wasm.heap8u().subarray(buffer, buffer + room),
          ).written;
          raw.sqlite3_bind_text(statement, column + 1, buffer, size, capi.SQLITE_TRANSIENT);
        }
      }
      const code = raw.sqlite3_step(statement);
      if (code !== capi.SQLITE_DONE) db.checkRc(code);
      raw.sqlite3_reset(statement);
    }
    wasm.dealloc(buffer);
  }

  const run = (sql: string) => void withStatement(sql, (statement) => statement.step());

  /** Gives the first `limit` rows to `take`, and counts them all, up to one past the row limit. */
  const each = (sql: string, limit: number, take: (row: Cell[]) => void): number =>
    withStatement(sql, (statement) => {
      let total = 0;
      for (; total <= limits.rows && total < limit; total++) {
        if (!statement.step()) return total;
        take(statement.get([]).map(toCell));
      }
      for (const handle = statement.pointer; total <= limits.rows; total++) {
        const code = wasm.exports.sqlite3_step(handle);
        if (code === capi.SQLITE_DONE) break;
        if (code !== capi.SQLITE_ROW) db.checkRc(code);
      }
      return total;
    });

  return {
    run,
    each,
    all(sql: string): Cell[][] {
      const rows: Cell[][] = [];
      each(sql, Infinity, (row) => rows.push(row));
      return rows;
    },
    inspect: (sql: string): Statement =>
      withStatement(sql, (statement) => {
        const columns = statement.columnCount > 0 ? statement.getColumnNames() : [];
        const origins = columns.map((_, index) => {
          const table = capi.sqlite3_column_table_name(statement, index);
          const column = capi.sqlite3_column_origin_name(statement, index);
          return table && column ? { table, column } : undefined;
        });
        return { columns, origins, readOnly: Boolean(capi.sqlite3_stmt_readonly(statement)) };
      }),
    insert(table: string, columns: Cell[][]) {
      const sql = `INSERT INTO ${quoteName(table)} VALUES (${columns.map(() => '?').join()})`;
      run('BEGIN');
      try {
        withStatement(sql, (statement) => insertRows(statement.pointer ?? 0, columns));
      } finally {
        if (!capi.sqlite3_get_autocommit(pointer)) run('COMMIT');
      }
    },
    close: () => db.close(),
  };
}
