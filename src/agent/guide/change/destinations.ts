import { folderOf, isWithin, joinPath, nameOf } from '../../../core/path';
import { fold } from '../../../formats/nearest';
import { recordsOf } from '../records';
import type { Guide } from '../guide';
import { monthsIn } from '../../../formats/months';
import { DATE_IN_NAME } from '../select/by-date';
import { without, wordsIn } from '../spans';
import { byAttribute, kindNamed, statedAttribute } from './by-attribute';

const DATED_FOLDER = /^(.*?)(?:19|20)\d\d(?:([-_./])\d\d(?:([-_./])\d\d)?)?$/;

/**
 * Where each file goes. A folder named for a date may be an example, standing for one folder for each
 * date in the files' names; files with no date then stay.
 */
function byDate(guide: Guide, paths: string[], to: string): Map<string, string[]> {
  const one = new Map(paths.length > 0 ? [[to, paths]] : []);
  const [, start, beforeMonth, beforeDay] = DATED_FOLDER.exec(to) ?? [];
  if (start === undefined) return one;
  const dated = new Map<string, string[]>();
  for (const path of paths) {
    const [, year, month, day] = DATE_IN_NAME.exec(nameOf(path)) ?? [];
    if (!year || (beforeMonth && !month) || (beforeDay && !day)) continue;
    const folder = `${start}${year}${beforeMonth ? beforeMonth + month : ''}${beforeDay ? beforeDay + day : ''}`;
    dated.set(folder, [...(dated.get(folder) ?? []), path]);
  }
  if (dated.size < 2) return one;
  // "The 2022 ones into old/2022" names its date twice; an example is named once.
  const rest = without(guide.mentions.rest, to);
  const own = dated.get(to);
  const meant = DATE_IN_NAME.test(rest) || monthsIn(rest).length > 0;
  return !meant ? dated : own ? new Map([[to, own]]) : one;
}

/** Likewise for a folder named after a value that one of the files gives, such as its sender. */
async function byLabel(guide: Guide, paths: string[], to: string) {
  const example = fold(nameOf(to));
  if (fold(without(guide.request, to)).includes(example)) return undefined;
  const rows = (await recordsOf(guide, paths))?.rows ?? [];
  const at = Math.max(...rows.map(({ values }) => values.map(fold).indexOf(example)));
  const groups = new Map<string, string[]>();
  for (const { path, values } of rows) {
    const name = values[at]?.replace(/[/\\]/g, '-');
    const folder =
      name && joinPath(folderOf(to), example === nameOf(to) ? name.toLowerCase() : name);
    if (folder) groups.set(folder, [...(groups.get(folder) ?? []), path]);
  }
  return groups.size > 1 ? groups : undefined;
}

/** The folder of each file. The words `to` may name one, give an example of many, or describe them. */
export async function placesFor(guide: Guide, paths: string[], to: string) {
  const word = statedAttribute(guide);
  if (word) {
    const describes = wordsIn(to.toLowerCase()).some(
      (own) => own === word || /folders?$/.test(own),
    );
    const exists = guide.entries.some(({ path }) => path === to);
    const root = describes && !exists ? sharedFolder(paths) : to;
    const example = root === to && (/\d\d$/.test(to) || (!exists && to.includes('/')));
    const places = example ? undefined : await byAttribute(guide, paths, root, word);
    if (places && (places.size > 0 || root !== to || kindNamed(word))) return places;
  }
  return (await byLabel(guide, paths, to)) ?? byDate(guide, paths, to);
}

const sharedFolder = (paths: string[]) =>
  paths.reduce(
    (shared, path) => {
      while (shared && !isWithin(path, shared)) shared = folderOf(shared);
      return shared;
    },
    folderOf(paths[0] ?? ''),
  );
