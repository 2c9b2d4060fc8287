import { folderOf } from '../../../core/path';
import { searchTerms } from '../../../formats/terms';
import type { Guide } from '../guide';
import { gather } from '../table/folder-source';

/** Each file's value for a label that most of them have. With no label, their first date, as ISO. */
export async function valuesInside(guide: Guide, paths: string[], label?: string) {
  const source = await gather(guide, folderOf(paths[0] ?? ''), paths);
  const [file, ...fields] = source?.fields ?? [];
  const [term = ''] = searchTerms(label ?? '');
  const field = fields.find((own) =>
    label ? searchTerms(own.label).includes(term) : own.type === 'date',
  );
  if (!source || !field) return new Map<string, string>();
  const { rows } = await guide.session.workspace.tables.query(
    `SELECT ${file?.sql}, ${field.sql} FROM ${source.from}`,
    guide.signal,
    { limit: paths.length, gathered: source.gathered },
  );
  return new Map(rows.map(([path, value]) => [String(path), String(value ?? '')]));
}
