import { nameOf } from '../../../core/path';
import type { Guide } from '../guide';
import { oneLine } from '../spans';

const DATE_IN_NAME = /(?<!\d)((?:19|20)\d\d)(?:[-_.]?(0[1-9]|1[0-2])(?:[-_.]?([0-3]\d))?)?(?!\d)/;
const DATED_FOLDER = /^(.*?)(?:19|20)\d\d(?:([-_./])\d\d(?:([-_./])\d\d)?)?$/;

/**
 * Where each file goes. A folder named for a date may be an example, standing for one folder for each
 * date in the files' names; files with no date then stay.
 */
export async function byDate(
  guide: Guide,
  paths: string[],
  to: string,
): Promise<Map<string, string[]>> {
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
  const [each = 0] = await guide.weigh(
    {
      label: 'One folder, or one for each date?',
      prompt: `${oneLine(guide.request)}\nDoes this ask for several folders, or only for ${to}?`,
      lead: 'It asks for',
    },
    [' several', ' only'],
  );
  const own = dated.get(to);
  return each > 0.4 ? dated : own ? new Map([[to, own]]) : one;
}
