import { extensionOf, folderOf, isWithin, nameOf } from '../../core/path';
import { globMatcher } from '../../formats/glob';
import { queryTerms, searchTerms } from '../../formats/terms';
import { findMentions, stemOf } from '../briefing/mentions';
import { emptyFiles, identicalFiles, unusedFiles } from './file-traits';
import type { Guide } from './guide';
import { oneLine, wordsIn } from './spans';
import { traitMeant } from './traits';

/** Kinds of file that people name by something other than an extension. */
const KINDS: Record<string, string[]> = {
  image: 'png jpg jpeg gif webp avif bmp heic tif tiff svg'.split(' '),
  audio: 'mp3 m4a wav flac ogg aac'.split(' '),
  video: 'mp4 mov mkv avi webm'.split(' '),
  spreadsheet: 'csv tsv xlsx xlsm xls ods'.split(' '),
  Word: 'docx doc odt rtf'.split(' '),
  Markdown: ['md'],
  Python: ['py'],
  JavaScript: 'js mjs cjs jsx'.split(' '),
  text: ['txt'],
};
const KIND_EXAMPLES = `"the old letters" => any
"all the snaps from the trip" => image
"every file in work" => any
"the songs" => audio
"the text files" => text
"my bills for May" => any
"Excel sheets" => spreadsheet
`;
const SURE = 0.55;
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
  /** The conditions, in words, for the reply. */
  conditions: string[];
  /** For each file that was picked as a copy, its original. */
  originals?: Map<string, string>;
}

/** The types of file that the text names by extension or by a proper name such as Python. */
export function extensionsNamed(text: string, paths: string[]): string[] | undefined {
  const present = [...new Set(paths.map(extensionOf))];
  const words = wordsIn(text).map((word) => word.toLowerCase());
  const spelled = (extension: string) =>
    words.some((word) => [`.${extension}`, `*.${extension}`].includes(word)) ||
    // Two letters are too often a word of some language, unless they are in capitals.
    (extension.length > 2 ? words : wordsIn(text).filter((word) => /^\p{Lu}+s?$/u.test(word))).some(
      (word) => [extension, `${extension}s`].includes(word.toLowerCase()),
    );
  const named = present.filter((extension) => extension && spelled(extension));
  const dotted = words
    .filter((word) => /^\*?\.[a-z]\w{0,4}$/.test(word))
    .map((word) => word.replace(/^\*?\./, ''));
  const proper = Object.entries(KINDS).flatMap(([name, extensions]) =>
    /^[A-Z]/.test(name) &&
    (name === 'Word' ? text.includes(name) : words.includes(name.toLowerCase()))
      ? extensions
      : [],
  );
  const all = [...new Set([...named, ...dotted, ...proper])];
  return all.length > 0 ? all : undefined;
}

async function extensionsMeant(
  guide: Guide,
  text: string,
  paths: string[],
): Promise<string[] | undefined> {
  const named = extensionsNamed(text, paths);
  if (named) return named;
  const present = [...new Set(paths.map(extensionOf))];
  const kinds = Object.entries(KINDS).filter(([, extensions]) => {
    const own = present.filter((extension) => extensions.includes(extension));
    return own.length > 0 && own.length < present.length;
  });
  if (kinds.length === 0) return undefined;
  const names = Object.fromEntries(['any', ...Object.keys(KINDS)].map((name) => [name, name]));
  const odds = await guide.weighWords(
    {
      label: 'Which type of file?',
      prompt: 'Name the type of file that each text asks for, or say any.',
      lead: `${KIND_EXAMPLES}"${oneLine(text)}" =>`,
    },
    names,
  );
  return kinds.find(([name]) => (odds[name] ?? 0) > SURE)?.[1];
}

/** The files that hold the most of the rarer wanted terms, and those terms. */
function bestHolders(wanted: string[], termsByPath: Map<string, Set<string>>) {
  const all = [...termsByPath];
  const holders = (term: string) => all.filter(([, terms]) => terms.has(term)).length;
  const telling = wanted
    .map((term) => ({ term, count: holders(term) }))
    .filter(({ count }) => count > 0 && count < all.length);
  const scores = all.map(([path, terms]) => ({
    path,
    score: telling.reduce(
      (sum, { term, count }) => sum + (terms.has(term) ? 1 + Math.log(all.length / count) / 10 : 0),
      0,
    ),
  }));
  const best = scores.reduce((most, { score }) => Math.max(most, score), 0);
  const paths = scores
    .filter(
      ({ score }) => score > 0 && Math.floor(score) === Math.floor(best) && score >= best * 0.85,
    )
    .map(({ path }) => path);
  return {
    paths,
    terms: telling
      .map(({ term }) => term)
      .filter((term) => termsByPath.get(paths[0] ?? '')?.has(term)),
  };
}

/**
 * The files that `text` describes: by folder, then by type, then by words in their names, then by
 * words in their text. `within` is the folder to look in when the text names none.
 */
export async function selectFiles(
  guide: Guide,
  text: string,
  { within = '', outside = [] as string[], byName = true, byContent = true } = {},
): Promise<Selection> {
  const { files, folders, rest } = findMentions(text, guide.entries);
  const open = guide.paths.filter((path) => !outside.some((folder) => isWithin(path, folder)));
  const glob = text
    .split(/[\s"'`]+/)
    .find((word) => /\*\S|\S\*/.test(word))
    ?.replace(/[.,;!?]$/, '');
  if (files.length > 0 && !glob)
    return { paths: files, folder: '', narrowed: true, conditions: [] };

  const wanted = [...queryTerms(rest).keys()];
  const alike = guide.entries
    .filter(
      ({ kind, path }) =>
        kind === 'folder' && searchTerms(nameOf(path)).every((term) => wanted.includes(term)),
    )
    .map(({ path }) => path);
  const occupied = [...folders, ...alike].filter((folder) =>
    open.some((path) => isWithin(path, folder)),
  );
  const folder = occupied.findLast((inner) => isWithin(inner, occupied[0] ?? '')) ?? within;
  let paths = open.filter((path) => isWithin(path, folder));
  const conditions: string[] = [];
  if (glob)
    return {
      paths: paths.filter(globMatcher(glob, { anywhere: true, ignoreCase: true })),
      folder,
      narrowed: true,
      conditions: [`like ${glob}`],
    };

  const extensions = await extensionsMeant(guide, rest, paths);
  if (extensions) {
    paths = paths.filter((path) => extensions.includes(extensionOf(path)));
    const found = [...new Set(paths.map(extensionOf))];
    conditions.push(
      `ending in ${(found.length > 0 ? found : extensions).map((extension) => `.${extension}`).join(' or ')}`,
    );
  }
  const spent = new Set([...searchTerms(folder), ...(extensions ?? []).flatMap(searchTerms)]);
  const left = wanted.filter((term) => !spent.has(term));
  const spelling = (term: string) =>
    wordsIn(rest).find((word) => searchTerms(word).includes(term)) ?? term;
  async function narrow(
    where: string,
    textOf: (path: string) => string | Promise<string | undefined>,
  ) {
    const terms = new Map<string, Set<string>>();
    for (const path of paths) terms.set(path, new Set(searchTerms((await textOf(path)) ?? '')));
    const best = bestHolders(left, terms);
    if (best.paths.length === 0) return undefined;
    paths = best.paths;
    conditions.push(`with "${[...new Set(best.terms.map(spelling))].join(' ')}" in the ${where}`);
    return best.terms;
  }
  const worthAsking = byContent && paths.length <= MOST_READ && left.length > 0;
  const { trait, said } = worthAsking ? await traitMeant(guide, rest) : { said: '' };
  const having = (found: string[], condition: string) => ({
    paths: found,
    folder,
    narrowed: true,
    exact: true,
    conditions: [...conditions, condition],
  });
  if (trait === 'empty') return having(emptyFiles(guide, paths), 'with nothing in them');
  if (trait === 'unused' && paths.length < guide.paths.length)
    return having(await unusedFiles(guide, paths), 'that no other file names');
  if (trait === 'duplicate') {
    const sets = await identicalFiles(guide, paths);
    const originals = new Map(
      sets.flatMap(([first = '', ...copies]) => copies.map((copy) => [copy, first])),
    );
    return { ...having([...originals.keys()], 'with the same content as another'), originals };
  }
  const all = paths;
  const named =
    byName &&
    trait !== 'lacking' &&
    (await narrow('name', (path) =>
      `${folderOf(path).slice(folder.length)} ${stemOf(path)}`.replaceAll('/', ' '),
    ));
  if (!named && (!extensions || trait === 'lacking') && byContent && paths.length <= MOST_READ) {
    const found = await narrow('text', (path) => guide.text(path));
    // "Unsigned" may be put as "not signed", and is still found in the files that say it.
    if (trait === 'lacking' && found?.some((term) => searchTerms(said).includes(term))) {
      // Only files like those that have it can be said to lack it.
      const kinds = new Set(paths.map((path) => `${folderOf(path)}.${extensionOf(path)}`));
      const others = all.filter(
        (path) => !paths.includes(path) && kinds.has(`${folderOf(path)}.${extensionOf(path)}`),
      );
      return having(others, conditions.pop()?.replace('with', 'without') ?? '');
    }
  }
  return { paths, folder, narrowed: conditions.length > 0, conditions };
}

/** One `path` argument that stands for exactly these files. */
export function patternFor(guide: Pick<Guide, 'entries'>, paths: string[]): string {
  const [first = ''] = paths;
  if (paths.length === 1) return first;
  const parts = first.split('/').slice(0, -1);
  const folders = parts.map((_, depth) => `${parts.slice(0, parts.length - depth).join('/')}/`);
  const patterns = [...folders, ''].flatMap((folder) =>
    ['*', '**/*'].flatMap((deep) => [`${folder}${deep}.${extensionOf(first)}`, `${folder}${deep}`]),
  );
  const wanted = new Set(paths);
  const exact = patterns.find((pattern) => {
    const matches = globMatcher(pattern, { ignoreCase: true });
    const found = guide.entries.filter(({ path }) => matches(path));
    return found.length === wanted.size && found.every(({ path }) => wanted.has(path));
  });
  return exact ?? `{${paths.map((path) => path.replace(/[,{}*?[\]\\]/g, '\\$&')).join(',')}}`;
}
