import { extensionOf, joinPath, nameOf } from '../../../core/path';
import type { Guide } from '../guide';
import { DATE_IN_NAME } from '../select/by-date';
import { oneLine } from '../spans';
import { valuesInside } from '../select/values-inside';

const WORDS = { extension: 'extension type file format', year: 'year', month: 'month date' };
type Kind = keyof typeof WORDS;

const EXAMPLES = `User: group the scans by year
I will make one folder for each year.
User: tidy up work
I will make one folder for each topic.
User: split the music up by format
I will make one folder for each extension.
`;

/** "By month" or "a folder for each sender", but not "by author Woolf", which picks files. */
const STATED =
  /\b(?:by|per|folders? for (?:each|every))\s+(?:their |the |file )?(\p{L}+)(?=\s*(?:$|[.,;!?]|(?:in|into|to|under|please)\b))/iu;

/** The word for what the message wants a folder for each of, if it says so outright. */
export const statedAttribute = ({ request }: Guide): string | undefined =>
  STATED.exec(request)?.[1]?.toLowerCase();

export const kindNamed = (word: string): Kind | undefined =>
  (Object.keys(WORDS) as Kind[]).find((kind) => WORDS[kind].split(' ').includes(word));

/** The same, where the message only implies it. */
export async function impliedAttribute(guide: Guide): Promise<string | undefined> {
  const odds = await guide.weighWords(
    {
      label: 'A folder for each what?',
      prompt: 'Say how the files are grouped.',
      lead: `${EXAMPLES}User: ${oneLine(guide.request)}\nI will make one folder for each`,
    },
    { other: 'topic name person project', ...WORDS },
  );
  return (Object.keys(WORDS) as Kind[]).find((kind) => odds[kind] > 0.7);
}

/** A folder under `root` for each extension, year, month or label's value. Files with none are left out. */
export async function byAttribute(guide: Guide, paths: string[], root: string, word: string) {
  const kind = kindNamed(word);
  const dated = kind === 'year' || kind === 'month';
  function period(text: string) {
    const [, year, month] = DATE_IN_NAME.exec(text) ?? [];
    return kind === 'year' ? year : month && `${year}-${month}`;
  }
  const byName = (path: string) =>
    dated ? period(nameOf(path)) : kind === 'extension' ? extensionOf(path) : undefined;
  // A scanner's running number can pass for a year, so a name with no month counts for less than the text.
  const named = paths.every((path) => DATE_IN_NAME.exec(nameOf(path))?.[2]);
  const enough = kind === 'extension' || (dated && named);
  const inside = enough ? undefined : await valuesInside(guide, paths, dated ? undefined : word);
  const groups = new Map<string, string[]>();
  for (const path of paths) {
    const value = inside?.get(path) ?? '';
    const name = !inside?.size
      ? byName(path)
      : dated
        ? period(value)
        : value.replace(/^\.+|[/\\]/g, '-');
    const folder = name && joinPath(root, name);
    if (folder) groups.set(folder, [...(groups.get(folder) ?? []), path]);
  }
  return groups;
}
