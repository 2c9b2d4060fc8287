import { counted } from '../../../core/wording';
import { searchTerms } from '../../../formats/terms';
import { worded, type Guide, type Recipe } from '../guide';
import { oneLine, wordsIn } from '../spans';
import { repeatsIn, traitMeant } from '../traits';
import { closest, whichLine } from './edit';
import {
  editStretch,
  filesToChange,
  isHeader,
  isHeading,
  linesOf,
  rankLines,
  withLines,
  type Line,
} from './lines';

const MOST_SHOWN = 8;
const EXAMPLES = `User: remove Bob from team.md
That deletes a line.
User: get rid of draft.txt, it's old
That deletes a file.
User: delete the old budget
That deletes a file.
User: I sold the bike, drop it from my inventory
That deletes a line.
`;

/** The odds that the message means something inside a file, and not the file. */
export async function meansAPart(guide: Guide): Promise<number> {
  const { part } = await guide.weighWords(
    {
      label: 'A line or the whole file?',
      prompt: 'Say what each request deletes.',
      lead: `${EXAMPLES}User: ${oneLine(guide.request)}\nThat deletes a`,
    },
    { part: 'line row word sentence paragraph item entry duplicate task', whole: 'file folder' },
  );
  return part;
}

async function takeOut(guide: Guide, path: string, lines: Line[]) {
  const edited = withLines(
    (await guide.source(path)) ?? '',
    lines.map((line) => ({ line })),
  );
  const shown = lines.slice(0, MOST_SHOWN).map(({ text }) => `\`${text.trim()}\``);
  if (lines.length > MOST_SHOWN)
    shown.push(`and ${counted(lines.length - MOST_SHOWN, 'more line')}`);
  const outcome = await editStretch(guide, path, edited);
  return guide.report([worded(outcome, `Removed ${shown.join(', ')} from ${path}.`)]);
}

/** Repeated, ticked or blank lines of the one file that is named. */
async function removeByTrait(guide: Guide) {
  const { files, near, folders, rest } = guide.mentions;
  const [path, ...others] = files.length > 0 ? files : folders.length > 0 ? [] : near;
  const text =
    path && others.length === 0 && wordsIn(rest).length > 2 && (await guide.source(path));
  if (!path || !text) return undefined;
  const lines = linesOf(path, text, { sentences: false }).filter((line) => !isHeading(line.text));
  const found = {
    duplicate: repeatsIn(lines, (line) => line.text.trimEnd()),
    ticked: lines.filter((line) => /^\s*(?:[-*+] )?\[[xX✓]\]/.test(line.text)),
  };
  const packed = text.replace(/(?<=^|\n)[ \t]*\r?\n/g, '');
  if (found.duplicate.length + found.ticked.length === 0 && packed === text) return undefined;
  const { trait } = await traitMeant(guide, rest);
  if (trait === 'empty' && packed !== text && files.length > 0)
    return guide.report([
      worded(await editStretch(guide, path, packed), `Removed the blank lines from ${path}.`),
    ]);
  const chosen = trait === 'duplicate' || trait === 'ticked' ? found[trait] : [];
  return chosen.length > 0 ? takeOut(guide, path, chosen) : undefined;
}

/** Takes lines out, if the message names something inside a file and means that, not the file. */
export const removeLines: Recipe = async (guide) => {
  const byTrait = await removeByTrait(guide);
  if (byTrait) return byTrait;
  const ranked = (await rankLines(guide, await filesToChange(guide), guide.mentions.rest)).filter(
    (line) => line.terms.length > 0 && !isHeader(line),
  );
  const [best] = ranked;
  if (!best) return undefined;
  // When the message points both at a file and at a line in it, losing the line is the smaller mistake.
  const { files, near } = guide.mentions;
  const inNamed = [...files, ...near].includes(best.path) && files.length <= 1;
  if ((await meansAPart(guide)) < (inNamed ? 0.25 : 0.6)) return undefined;
  // Items that are each named in full all go.
  const named = ranked.filter(
    ({ path, text, terms }) =>
      path === best.path &&
      !isHeading(text) &&
      searchTerms(text).every((term) => terms.includes(term)),
  );
  if (
    named.includes(best) &&
    named.every(
      (line) =>
        !named.some(
          (other) => other !== line && other.terms.some((term) => line.terms.includes(term)),
        ),
    )
  )
    return takeOut(guide, best.path, named);
  // Lines that the very same words point at all go; among different ones the model picks.
  const isAlike = ({ terms, path }: typeof best) =>
    path === best.path && terms.join() === best.terms.join();
  const picked = closest(ranked).every(isAlike)
    ? undefined
    : await whichLine(guide, closest(ranked), guide.request);
  return takeOut(guide, (picked ?? best).path, picked ? [picked] : ranked.filter(isAlike));
};
