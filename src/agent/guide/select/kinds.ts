import { extensionOf } from '../../../core/path';
import type { Guide } from '../guide';
import { oneLine, wordsIn } from '../spans';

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
const KIND_WORDS: Record<string, RegExp> = {
  image: /\b(?:image|photo|picture)/i,
  audio: /\b(?:audio|song)/i,
  video: /\bvideo/i,
  spreadsheet: /\bspreadsheet/i,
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

/** `said` is the model's own phrase for the files, which often names their kind. */
export async function extensionsMeant(
  guide: Guide,
  text: string,
  said: string,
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
  const spoken = kinds.find(([name]) => KIND_WORDS[name]?.test(said));
  if (spoken) return spoken[1];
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
