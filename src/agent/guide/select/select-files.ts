import { extensionOf, folderOf, isWithin, nameOf, stemOf } from '../../../core/path';
import { globMatcher } from '../../../formats/glob';
import { queryTerms, searchTerms } from '../../../formats/terms';
import { findMentions } from '../../briefing/mentions';
import type { Guide } from '../guide';
import { wordsIn } from '../spans';
import { traitMeant } from '../traits';
import { inPeriod } from './by-date';
import { bestHolders } from './by-words';
import { withTrait } from './file-traits';
import { extensionsMeant } from './kinds';

/** Reading every file is for a folder of notes, not for a whole disk. */
const MOST_READ = 400;

export interface Selection {
  paths: string[];
  /** The folder that was named, or ''. */
  folder: string;
  /** Whether anything but the folder told these files from the others. */
  narrowed: boolean;
  /** Whether they have a trait that code checked, so that even one or none is the answer. */
  exact?: boolean;
  /** The terms that told them apart, by name or by text. */
  terms?: string[];
  /** The conditions, in words, for the reply. */
  conditions: string[];
  /** For each file that was picked as a copy, its original. */
  originals?: Map<string, string>;
}

/** The innermost folder that the words name and that has any of the files. */
function folderNamed(guide: Guide, named: string[], wanted: string[], paths: string[]) {
  const alike = guide.entries.filter(({ kind, path }) => {
    const terms = kind === 'folder' ? searchTerms(nameOf(path)) : [];
    return terms.length > 0 && terms.every((term) => wanted.includes(term));
  });
  const occupied = [...named, ...alike.map(({ path }) => path)].filter((folder) =>
    paths.some((path) => isWithin(path, folder)),
  );
  return occupied.findLast((inner) => isWithin(inner, occupied[0] ?? ''));
}

/**
 * The files that `text` describes: by folder, type, date and trait, then by words in their names, then
 * by words in their text. `within` is the folder to look in when the text names none.
 */
export async function selectFiles(
  guide: Guide,
  text: string,
  { within = '', outside = [] as string[], byName = true, byContent = true, traits = true } = {},
): Promise<Selection> {
  const { files, folders, rest } = findMentions(text, guide.entries);
  const glob = text
    .split(/[\s"'`]+/)
    .find((word) => /\*\S|\S\*/.test(word))
    ?.replace(/[.,;!?]$/, '');
  if (files.length > 0 && !glob)
    return { paths: files, folder: '', narrowed: true, conditions: [] };

  const open = guide.paths.filter((path) => !outside.some((folder) => isWithin(path, folder)));
  const wanted = [...queryTerms(rest).keys()];
  const folder = folderNamed(guide, folders, wanted, open) ?? within;
  let paths = open.filter((path) => isWithin(path, folder));
  const spent = new Set(searchTerms(folder));
  const conditions: string[] = [];
  function keep(found: string[], condition: string, words = ''): Selection {
    paths = found;
    conditions.push(condition);
    for (const term of searchTerms(words)) spent.add(term);
    return { paths, folder, conditions, narrowed: true, exact: true };
  }
  if (glob)
    return keep(
      paths.filter(globMatcher(glob, { anywhere: true, ignoreCase: true })),
      `like ${glob}`,
    );

  const worthAsking = traits && byContent && wanted.some((term) => !spent.has(term));
  const { trait, said } = worthAsking ? await traitMeant(guide, rest) : { said: '' };
  const extensions = await extensionsMeant(guide, rest, said, paths);
  if (extensions) {
    const found = paths.filter((path) => extensions.includes(extensionOf(path)));
    const endings = found.length > 0 ? [...new Set(found.map(extensionOf))] : extensions;
    keep(found, `ending in .${endings.join(' or .')}`, extensions.join(' '));
  }
  const period = byName ? await inPeriod(guide, rest, paths, traits) : undefined;
  if (period) keep(period.paths, period.condition, period.words);
  const marked = await withTrait(guide, trait, paths);
  if (marked) return { ...keep(marked.paths, marked.condition), originals: marked.originals };

  const left = wanted.filter((term) => !spent.has(term));
  async function holders(
    where: string,
    textOf: (path: string) => string | Promise<string | undefined>,
  ) {
    const terms = new Map<string, Set<string>>();
    for (const path of paths) terms.set(path, new Set(searchTerms((await textOf(path)) ?? '')));
    const best = bestHolders(left, terms);
    const spelling = (term: string) =>
      wordsIn(rest).find((word) => searchTerms(word).includes(term)) ?? term;
    const words = `"${[...new Set(best.terms.map(spelling))].join(' ')}" in the ${where}`;
    return best.paths.length > 0 ? { ...best, words } : undefined;
  }
  const lacking = trait === 'lacking';
  const readable = byContent && (!extensions || lacking) && paths.length <= MOST_READ;
  const found =
    (byName && !lacking
      ? await holders('name', (path) =>
          `${folderOf(path).slice(folder.length)} ${stemOf(path)}`.replaceAll('/', ' '),
        )
      : undefined) ?? (readable ? await holders('text', (path) => guide.text(path)) : undefined);
  // "Unsigned" may be put as "not signed", and is still found in the files that say it.
  if (lacking && found?.terms.some((term) => searchTerms(said).includes(term))) {
    // Only files like those that have it can be said to lack it.
    const kindOf = (path: string) => `${folderOf(path)}.${extensionOf(path)}`;
    const kinds = new Set(found.paths.map(kindOf));
    return keep(
      paths.filter((path) => !found.paths.includes(path) && kinds.has(kindOf(path))),
      `without ${found.words}`,
    );
  }
  if (found) keep(found.paths, `with ${found.words}`);
  return { paths, folder, conditions, terms: found?.terms, narrowed: conditions.length > 0 };
}
