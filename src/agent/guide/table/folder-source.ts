import { entriesOf, previousTurn } from '../../../core/entry';
import { folderOf, isWithin, joinPath, nameOf } from '../../../core/path';
import { tally } from '../../../core/sum';
import { isTableFile } from '../../../core/tables';
import type { Guide } from '../guide';
import { coverage, searchFor } from '../read/sources';
import { recordsOf } from '../records';
import { bearsOn, fit, sourceOf, type Source } from './source';

const MOST_FOLDERS = 3;

/** Files of one pattern as a table: a row for each, with its path in the first column. */
export async function gather(guide: Guide, folder: string, paths: string[]) {
  const records = await recordsOf(
    guide,
    paths.filter((path) => !isTableFile(path)),
  );
  if (!records) return undefined;
  const { writeCsv } = await import('../../../formats/csv');
  const rows = records.rows.map(({ path, values }) => [path, ...values]);
  const gathered = {
    path: joinPath(folder, `${nameOf(folder)} files.csv`.trim()),
    csv: writeCsv([['file', ...records.labels], ...rows]),
  };
  if (guide.paths.includes(gathered.path)) return undefined;
  const [table] = await guide.session.workspace.tables.describe(gathered.path, gathered);
  return table && sourceOf(guide, table, [], gathered);
}

const wholeFolder = (guide: Guide, folder: string) =>
  gather(
    guide,
    folder,
    guide.paths.filter((path) => isWithin(path, folder)),
  );

/** The folder that the turn before this one took as a table. */
function lastGathered({ session, entries }: Guide): string | undefined {
  const attached = entriesOf(previousTurn(session.log.entries), 'briefing');
  return attached
    .flatMap(({ attachments }) => attachments)
    .find(
      ({ kind, path }) =>
        kind === 'table' && entries.some((entry) => entry.kind === 'folder' && entry.path === path),
    )?.path;
}

/** The topmost folders, the fullest first. */
function fullest({ paths }: Guide): string[] {
  const counts = tally(paths.filter(folderOf).map((path) => path.slice(0, path.indexOf('/'))));
  return [...counts].sort(([, a], [, b]) => b - a).map(([folder]) => folder);
}

/** The folder that the message is about, as a table, if its files are of one pattern. */
export async function folderSource(guide: Guide): Promise<Source | undefined> {
  const { files, folders, rest } = guide.mentions;
  if (files.length > 0) return undefined;
  const named = folders.at(-1);
  if (named) return wholeFolder(guide, named);
  const [best] = await searchFor(guide);
  const last = lastGathered(guide);
  const hit = best && folderOf(best.path);
  const found = hit ? await widest(guide, hit) : undefined;
  if (found) return found;

  // People ask about their bills without using any word that is in them.
  const prose = best ? coverage(rest, best) : 0;
  const calculates = guide.odds.calculate > 0.3;
  const others = calculates || prose < 1 ? fullest(guide).slice(0, MOST_FOLDERS) : [];
  for (const folder of new Set(last ? [last, ...others] : others)) {
    // The folders around the best passage were read just now, and are no tables.
    if (hit && isWithin(hit, folder)) continue;
    const source = await wholeFolder(guide, folder);
    if (!source) continue;
    const share = fit(rest, source);
    if (share >= 0.5 && (folder === last || calculates ? share >= prose : share > prose))
      return source;
    if (await bearsOn(guide, source)) return source;
  }
  return undefined;
}

/** Like files may be sorted into subfolders, and a sum over just one of those would pass for the whole. */
async function widest(guide: Guide, folder: string): Promise<Source | undefined> {
  const parent = folderOf(folder);
  const [own, wider] = [await wholeFolder(guide, folder), parent && (await widest(guide, parent))];
  const labels = (source: Source) => source.fields.map(({ label }) => label).join();
  return wider && (!own || labels(wider) === labels(own)) ? wider : own;
}
