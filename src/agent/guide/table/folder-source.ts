import { folderOf, nameOf } from '../../../core/path';
import { isTableFile } from '../../../core/tables';
import type { Guide } from '../guide';
import { searchFor } from '../read/sources';
import { recordsOf } from '../records';
import { sourceOf, type Source } from './source';

/** The folder that the message is about, as a table with a row for each file, if its files are of one pattern. */
export async function folderSource(guide: Guide): Promise<Source | undefined> {
  const { files, folders } = guide.mentions;
  const best = files.length > 0 ? undefined : (await searchFor(guide))[0];
  const folder = files.length > 0 ? undefined : (folders.at(-1) ?? (best && folderOf(best.path)));
  if (!folder) return undefined;
  const inside = guide.paths.filter((path) => path.startsWith(`${folder}/`) && !isTableFile(path));
  const records = await recordsOf(guide, inside);
  if (!records) return undefined;
  const { writeCsv } = await import('../../../formats/csv');
  const rows = records.rows.map(({ path, values }) => [path, ...values]);
  const gathered = {
    path: `${folder}/${nameOf(folder)} files.csv`,
    csv: writeCsv([['file', ...records.labels], ...rows]),
  };
  if (guide.paths.includes(gathered.path)) return undefined;
  const [table] = await guide.session.workspace.tables.describe(gathered.path, gathered);
  return table && sourceOf(guide, table, [], gathered);
}
