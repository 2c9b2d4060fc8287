import { isWithin } from '../../../core/path';
import { searchTerms } from '../../../formats/terms';
import type { Guide, Recipe } from '../guide';
import { patternFor } from '../select/pattern';
import { without, wordsIn } from '../spans';
import { askWhich } from '../which-one';
import { oddsOfAll } from './extent';
import { readGroups } from './groups';
import { pointedBack, resolve } from './organise';
import { meansAPart } from './remove-lines';

async function meansAll(guide: Guide): Promise<boolean> {
  const { rest, folders } = guide.mentions;
  if (searchTerms(without(rest, ...folders)).length > 4) return false;
  return (await oddsOfAll(guide, 'deletes')) > 0.7;
}

export const removeFiles: Recipe = async (guide) => {
  const { files, missing, rest } = guide.mentions;
  if (missing.length > 0) return undefined;
  const earlier = guide.mentions.folders.length === 0 ? pointedBack(guide) : [];
  if (earlier.length > 0)
    return guide.report([await guide.call('delete_file', { path: patternFor(guide, earlier) })]);
  const plain = files.length === 1 && wordsIn(rest).length <= 3;
  const groups = plain
    ? [{ what: '', paths: files, narrowed: true, folder: '' }]
    : await resolve(guide, await readGroups(guide, 'Delete'));
  const asked = await askWhich(guide, groups);
  if (asked) return asked;
  const paths = [...new Set(groups.flatMap((group) => group.paths))];
  if (paths.length === 0) return undefined;
  // Lines that could not be found are no reason to delete the file that holds them.
  if (paths.length === 1 && wordsIn(rest).length > 3 && (await meansAPart(guide)) > 0.5)
    return undefined;
  const whole = groups.find(
    ({ folder, narrowed }) =>
      !narrowed && guide.paths.filter((path) => isWithin(path, folder)).length === paths.length,
  );
  if (groups.some(({ narrowed }) => !narrowed) && !(await meansAll(guide))) return undefined;
  return guide.report([
    await guide.call('delete_file', { path: whole?.folder ?? patternFor(guide, paths) }),
  ]);
};
