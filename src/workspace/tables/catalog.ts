import type { FileInfo } from '../../core/files';
import { nameOf } from '../../core/path';
import { isTableFile } from '../../core/tables';
import { some } from '../../core/wording';
import { nearest } from '../../formats/nearest';
import type { Field } from './reading/field';
import { claim, fileNames, looseKey, slug, withoutExtension } from './names';
import { isWorkbook, readTables, type TableData, type TableFiles } from './reading/read';
import { quoteName, type Database } from './sqlite';

/** How much of tables that a query does not name may stay loaded, in bytes of their files. */
const CACHE_BYTES = 100_000_000;
/** How far to look for a sheet that is named without its workbook. */
const WORKBOOKS_SEARCHED = { count: 20, bytes: 5_000_000 };

export interface LoadedTable extends Pick<TableData, 'sheet' | 'title' | 'notes'> {
  name: string;
  file: FileInfo;
  rows: number;
  fields: Field[];
}

function declare({ name, type, decimals, ascii }: Field): string {
  const storage = type !== 'number' ? 'TEXT' : decimals > 0 ? 'REAL' : 'NUMERIC';
  return `${quoteName(name)} ${storage} COLLATE ${ascii ? 'NOCASE' : 'anycase'}`;
}

export const listed = (names: string[], most = 30): string => some(names, most);

/** Knows every table's name from the file list alone, and reads a file only when it is named. */
export function createCatalog(source: TableFiles, db: Database) {
  let files: FileInfo[] = [];
  let withheld: string[] = [];
  let names = new Map<string, string>();
  /** By path, least recently used first. */
  const loaded = new Map<string, { file: FileInfo; name: string; tables: LoadedTable[] }>();
  const nameFor = ({ path }: FileInfo) => names.get(path) ?? '';

  function unload(path: string) {
    for (const { name } of loaded.get(path)?.tables ?? [])
      db.run(`DROP TABLE IF EXISTS ${quoteName(name)}`);
    loaded.delete(path);
  }

  async function refresh(barred: string[] = []) {
    withheld = barred;
    const now = (await source.list()).filter(
      ({ kind, path }) => kind === 'file' && isTableFile(path),
    );
    const same =
      now.length === files.length && now.every(({ path }, at) => path === files[at]?.path);
    files = now;
    if (!same) names = fileNames(files);
    const versions = new Map(files.map(({ path, version }) => [path, version]));
    const taken = new Set(names.values());
    let held = 0;
    for (const [path, { file, name, tables }] of [...loaded].reverse()) {
      const displaced = tables.some((table) => table.name !== name && taken.has(table.name));
      const stale = versions.get(path) !== file.version || names.get(path) !== name || displaced;
      if (stale || withheld.includes(path) || held > CACHE_BYTES) unload(path);
      held += file.size;
    }
  }

  async function load(file: FileInfo): Promise<LoadedTable[]> {
    if (withheld.includes(file.path)) {
      throw new Error(
        `${file.path} cannot be read: a rule keeps it from this agent. Tell the user.`,
      );
    }
    const known = loaded.get(file.path);
    const entry = known ?? { file, name: nameFor(file), tables: [] };
    const found = known ? [] : await readTables(source, file);
    loaded.delete(file.path);
    loaded.set(file.path, entry);
    try {
      for (const { sheet, title, notes, rows, fields } of found) {
        const taken = new Set([...names.values(), ...all().map((table) => table.name)]);
        const name = found.length > 1 ? claim(slug(`${entry.name} ${sheet}`), taken) : entry.name;
        const light = fields.map((field) => ({ ...field, values: undefined }));
        entry.tables.push({ name, file, sheet, title, notes, rows: rows.length, fields: light });
        db.run(`CREATE TABLE ${quoteName(name)} (${fields.map(declare).join()})`);
        db.insert(
          name,
          fields.map(({ values }) => values),
        );
      }
    } catch (error) {
      unload(file.path);
      throw error;
    }
    return entry.tables;
  }

  const all = () => [...loaded.values()].flatMap(({ tables }) => tables);

  /** Every name that is known without reading more files. */
  const knownNames = () =>
    files.flatMap((file) => {
      const tables = loaded.get(file.path)?.tables ?? [{ name: nameFor(file) }];
      return tables.map(({ name }) => ({ name, path: file.path }));
    });

  function filesCalled(written: string): FileInfo[] {
    const key = looseKey(written);
    const spellings: ((file: FileInfo) => boolean)[] = [
      (file) => nameFor(file) === written.toLowerCase(),
      ({ path }) => path === written.replace(/^(\.|\/workspace)?\//, ''),
      (file) => looseKey(nameFor(file)) === key,
      ({ path }) => [path, withoutExtension(path)].some((text) => looseKey(text) === key),
      ({ path }) => [path, withoutExtension(path)].some((text) => looseKey(nameOf(text)) === key),
    ];
    for (const spelled of spellings) {
      const found = files.filter(spelled);
      if (found.length > 0) return found;
    }
    return [];
  }

  async function sheetsCalled(written: string): Promise<LoadedTable[]> {
    const key = looseKey(written.replace(/\.xls[xm]/i, ''));
    const workbooks = files.filter(({ path }) => isWorkbook(path));
    const holds = (file: FileInfo) =>
      key.startsWith(looseKey(nameFor(file))) && (isWorkbook(file.path) || /\d$/.test(key));
    for (const file of files.filter(holds)) {
      const sheets = await load(file);
      const sheet =
        sheets.find(({ name }) => name === written.toLowerCase()) ??
        sheets.find(({ sheet }) => looseKey(`${nameFor(file)} ${sheet}`) === key);
      if (sheet) return [sheet];
    }
    const small = workbooks.filter(({ size }) => size < WORKBOOKS_SEARCHED.bytes);
    if (small.length > WORKBOOKS_SEARCHED.count) return [];
    // A workbook that cannot be read says so when it is named itself.
    for (const file of small) await load(file).catch(() => undefined);
    return all().filter(({ sheet }) => sheet !== undefined && looseKey(sheet) === key);
  }

  /** The table that a query means by `written`, or the sheets of the workbook that it names. */
  async function find(written: string): Promise<LoadedTable[]> {
    const ambiguous = (options: string[]) =>
      new Error(`${written} could be several tables. Use one of: ${listed(options)}.`);
    const [file, ...rivals] = filesCalled(written);
    if (file) {
      if (rivals.length > 0) throw ambiguous([file, ...rivals].map(nameFor));
      const tables = await load(file);
      if (tables.length === 0) throw new Error(`${file.path} is empty.`);
      return tables;
    }
    const sheets = await sheetsCalled(written);
    if (sheets.length > 1) throw ambiguous(sheets.map(({ name }) => name));
    if (sheets.length === 1) return sheets;
    const known = knownNames().map(({ name }) => name);
    if (known.length === 0)
      throw new Error(`There is no table ${written}: no file is a CSV, TSV or XLSX.`);
    const near = nearest(slug(written), known);
    throw new Error(
      `There is no table ${written}. The tables are: ${listed([...new Set([...near, ...known])], 12)}.`,
    );
  }

  return {
    refresh,
    find,
    knownNames,
    load,
    fileAt: (path: string) => files.find((file) => file.path === path),
  };
}

export type Catalog = ReturnType<typeof createCatalog>;
