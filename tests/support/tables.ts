import { memoryFiles } from '../../src/workspace/memory-files';
import { openTables } from '../../src/workspace/tables/engine';
import { bytes } from './workspace';

/** The table engine on this thread. `reads` lists the files that it opened. */
export async function tablesOf(contents) {
  const files = memoryFiles(
    Object.fromEntries(Object.entries(contents).map(([path, content]) => [path, bytes(content)])),
  );
  const reads = [];
  const tables = await openTables({
    list: () => files.list(),
    read: (path) => (reads.push(path), files.read(path)),
  });
  return { ...tables, files, reads, rows: async (sql) => (await tables.query(sql)).rows };
}

/** Queries one CSV file, as the table `t`. */
export const queryCsv = async (csv, sql = 'SELECT * FROM t', options = {}) =>
  (await tablesOf({ 't.csv': csv })).query(sql, options);

/** A sales ledger with the same rows for the same size. */
export function ledger(rows) {
  const towns = ['Leeds', 'Cork', 'Ghent', 'Porto', 'Turku', 'Graz', 'Lyon'];
  const lines = Array.from({ length: rows }, (_, row) => {
    const day = new Date(Date.UTC(2025, 0, 1 + (row % 365))).toISOString().slice(0, 10);
    const amount = (((row * 7919) % 100_000) / 100).toFixed(2);
    return `${row + 1},${day},${towns[row % 7]},Customer ${(row * 31) % 5000},${1 + (row % 9)},${amount}`;
  });
  return `id,date,town,customer,qty,amount\n${lines.join('\n')}\n`;
}
