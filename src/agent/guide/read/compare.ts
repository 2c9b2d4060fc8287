import { counted, excerpt } from '../../../core/wording';
import { diffText } from '../../../formats/diff';
import type { Guide, Recipe } from '../guide';
import { searchFor } from './sources';

const [MOST_CANDIDATES, MOST_SHOWN] = [8, 12];

const sentencesOf = (text: string) => text.split(/(?<=[.!?。])\s+|\s*\n\s*/).filter(Boolean);

/** The two files that are most plainly versions of each other, the older first if none is named. */
async function versions(guide: Guide) {
  const { files, near, folders } = guide.mentions;
  const inFolders = guide.paths.filter((path) =>
    folders.some((folder) => path.startsWith(`${folder}/`)),
  );
  const others =
    files.length > 1
      ? []
      : [...near, ...inFolders, ...(await searchFor(guide)).map(({ path }) => path)];
  const paths = [...new Set([...files, ...others])].slice(0, MOST_CANDIDATES);
  const texts = await Promise.all(
    paths.map(async (path) => ({ path, sentences: sentencesOf((await guide.text(path)) ?? '') })),
  );
  const pairs = texts.flatMap((a, index) =>
    texts.slice(index + 1).map((b) => {
      const own = new Set(a.sentences);
      const shared = b.sentences.filter((sentence) => own.has(sentence)).length;
      return { a, b, alike: shared / Math.max(a.sentences.length, b.sentences.length, 1) };
    }),
  );
  const allowed = pairs.filter(({ a }) => files.length === 0 || files.includes(a.path));
  return allowed.sort((x, y) => y.alike - x.alike).find(({ alike }) => alike >= 0.4);
}

/** Code finds every difference between two versions. Files that are not versions are left to the model. */
export const compare: Recipe = async (guide) => {
  const pair = await versions(guide);
  if (!pair) return undefined;
  const { a, b } = pair;
  const { lines } = diffText(`${a.sentences.join('\n')}\n`, `${b.sentences.join('\n')}\n`, 0);
  if (lines.length === 0) return guide.reply(`${a.path} and ${b.path} have the same text.`);
  const places = lines.filter(({ kind }) => kind === 'gap').length + 1;
  const changed = lines.filter(({ kind }) => kind !== 'gap');
  const shown = changed
    .slice(0, MOST_SHOWN)
    .map(
      ({ kind, text }) =>
        `- Only in ${kind === 'removed' ? a.path : b.path}: ${excerpt(text, 300)}`,
    );
  if (changed.length > MOST_SHOWN)
    shown.push(`- and ${counted(changed.length - MOST_SHOWN, 'more sentence')}`);
  return guide.reply(`They differ in ${counted(places, 'place')}:\n\n${shown.join('\n')}`);
};
