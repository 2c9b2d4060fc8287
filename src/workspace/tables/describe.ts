import type { Column, Table } from '../../core/tables';
import type { LoadedTable } from './catalog';
import type { Field } from './reading/field';
import { quoteName, type Database } from './sqlite';

const VALUES_SHOWN = 20;

/** A column's commonest values, and how many different ones it has. */
export function commonest(
  db: Database,
  table: LoadedTable,
  field: Field,
  count: number,
): Pick<Column, 'values' | 'distinct'> {
  const column = quoteName(field.name);
  const values: Column['values'] = [];
  const sql = `SELECT ${column} FROM ${quoteName(table.name)} WHERE ${column} NOT NULL
    GROUP BY 1 ORDER BY count(*) DESC, min(rowid)`;
  return { values, distinct: db.each(sql, count, ([value = null]) => values.push(value)) };
}

const described = new WeakMap<LoadedTable, Table>();

export function describeTable(table: LoadedTable, db: Database): Table {
  const { name, file, rows, fields, notes, title } = table;
  const description = described.get(table) ?? {
    name,
    path: file.path,
    rows,
    title: title || undefined,
    columns: fields.map((field) => ({
      name: field.name,
      header: field.header,
      type: field.type,
      ...commonest(db, table, field, VALUES_SHOWN),
    })),
    notes: [...notes, ...fields.flatMap((field) => field.notes)],
  };
  described.set(table, description);
  return description;
}
