import { counted, fenced } from '../../../core/wording';
import { searchTerms } from '../../../formats/terms';
import type { Guide, Recipe } from '../guide';
import { countIn } from './count-lines';
import { searchFor } from './sources';
import { selectFiles, type Selection } from '../select/select-files';

const MOST_LISTED = 40;

function headline({ paths, folder, conditions }: Selection): string {
  return [counted(paths.length, 'file'), folder && `in ${folder}/`, ...conditions]
    .filter(Boolean)
    .join(' ');
}

async function tell(guide: Guide, selection: Selection, listed: number) {
  const { paths, originals } = selection;
  const lines = paths
    .slice(0, listed)
    .map((path) =>
      originals?.has(path) ? `- ${path}, the same as ${originals.get(path)}` : `- ${path}`,
    );
  if (listed > 0 && paths.length > listed) lines.push(`- and ${paths.length - listed} more`);
  return guide.reply(
    lines.length > 0 ? `${headline(selection)}:\n\n${lines.join('\n')}` : `${headline(selection)}.`,
  );
}

/** "How many files…": counted by code, with the conditions spelled out so that a misreading shows. */
export const countFiles: Recipe = async (guide) => {
  const [named, ...more] = guide.mentions.files;
  if (named) return more.length === 0 ? countIn(guide, named) : undefined;
  const selection = await selectFiles(guide, guide.request);
  const [only, ...others] = selection.paths;
  // Nobody asks how many of one file they have: it holds what is to be counted.
  const inside =
    only && others.length === 0 && !selection.exact && guide.mentions.near.includes(only);
  return (inside && (await countIn(guide, only))) || tell(guide, selection, 0);
};

/** Where the model only half took it for a listing, it must pick out some files to count as one. */
export const listFiles: Recipe = async (guide) => {
  const { files, folders } = guide.mentions;
  if (files.length > 0 || (guide.odds.list < 0.12 && folders.length === 0)) return undefined;
  const selection = await selectFiles(guide, guide.request);
  if (
    selection.exact ||
    (selection.narrowed && !selection.terms && (await searchFor(guide)).length === 0)
  )
    return tell(guide, selection, MOST_LISTED);
  if (guide.odds.list < 0.12) return undefined;
  // One file that holds the words is where the answer is, rather than the answer.
  if (selection.narrowed && selection.paths.length === 1) return undefined;
  if (!selection.narrowed && guide.odds.list < guide.odds.answer * (selection.folder ? 0.5 : 1))
    return undefined;
  return tell(guide, selection, MOST_LISTED);
};

/** "Show me notes.txt" needs no model. */
export const showFile: Recipe = async (guide) => {
  const { files, rest } = guide.mentions;
  const [path, ...others] = files;
  if (!path || others.length > 0 || searchTerms(rest).length > 1) return undefined;
  const { status, content } = await guide.call('read_file', { path });
  if (status !== 'ok') return undefined;
  return guide.reply(fenced(content));
};
