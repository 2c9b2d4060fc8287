import { folderOf } from '../../../core/path';
import { monthsIn } from '../../../formats/months';
import { searchTerms } from '../../../formats/terms';
import type { Guide } from '../guide';
import { inPeriod } from '../select/by-date';
import { oneLine, without } from '../spans';
import { statedAttribute } from './by-attribute';
import type { Groups } from './groups';

const EXAMPLES = {
  deletes: `User: get rid of the tmp folder
That deletes all of it.
User: delete the blurry shots in camera
That deletes some of it.
User: empty out downloads
That deletes all of it.
User: remove what I no longer need from work
That deletes some of it.
`,
  takes: `User: put the pictures from camera in archive
That takes all of it.
User: move the blurry shots to spare
That takes some of it.
User: move the stuff in downloads to desk
That takes all of it.
User: copy the important letters to safe
That takes some of it.
`,
};

/** The odds that a request about a folder sets no condition, rather than one that was not understood. */
export async function oddsOfAll(guide: Guide, verb: keyof typeof EXAMPLES): Promise<number> {
  const { all } = await guide.weighWords(
    {
      label: 'All of the folder?',
      prompt: `Say how much of the folder each request ${verb}.`,
      lead: `${EXAMPLES[verb]}User: ${oneLine(guide.request)}\nThat ${verb}`,
    },
    { all: 'all everything', some: 'some part' },
  );
  return all;
}

/** A folder's files all go only if the request sets no condition on them. */
export async function wholeOrDated(guide: Guide, paths: string[], { groups, kept }: Groups) {
  if (groups.length > 1) return paths;
  const { rest, folders } = guide.mentions;
  const count = new RegExp(`\\b${paths.length}\\b`, 'g');
  const left = without(rest, groups[0]?.to ?? '', ...kept, ...folders).replace(count, ' ');
  if (!/\d/.test(left) && monthsIn(left).length === 0) {
    const naming = searchTerms(folderOf(paths[0] ?? '').replaceAll('/', ' '));
    const described = searchTerms(groups[0]?.what ?? '').some((term) => !naming.includes(term));
    return described && !statedAttribute(guide) && (await oddsOfAll(guide, 'takes')) < 0.5
      ? undefined
      : paths;
  }
  const period = await inPeriod(guide, left, paths, true);
  return period?.paths.length ? period.paths : undefined;
}
