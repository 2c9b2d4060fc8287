import { folderOf, joinPath, nameOf, stemOf } from '../../../core/path';
import type { Outcome, Recipe } from '../guide';
import { selectFiles } from '../select/select-files';
import { oneLine, quotedIn, without } from '../spans';

type Renaming = (stem: string) => string;

const EXAMPLES = `Request: put "old_" in front of each name
"Tax Form" becomes "old_Tax Form"
Request: no more capitals in the names
"Tax Form" becomes "tax form"
Request: swap the hyphens for underscores
"tax-form" becomes "tax_form"
`;

/** Every way to change a name that the message could mean. */
function renamings(message: string): Renaming[] {
  const quoted = quotedIn(message);
  const pieces =
    quoted.length > 0
      ? quoted
      : (message.match(/\S*[\d_-]\S*/g) ?? []).map((word) => word.replace(/[.,;!?]$/, ''));
  const marks = [' ', '_', '-'];
  const swap =
    (old: string, replacement: string): Renaming =>
    (stem) =>
      stem.split(old).join(replacement);
  const swaps = marks.flatMap((old) => marks.map((replacement) => swap(old, replacement)));
  return [
    ...pieces.flatMap((piece): Renaming[] => [
      (stem) => piece + stem,
      (stem) => stem + piece,
      ...['', ...pieces].map((replacement) => swap(piece, replacement)),
    ]),
    ...swaps,
    ...swaps.map(
      (change): Renaming =>
        (stem) =>
          change(stem).toLowerCase(),
    ),
    (stem) => stem.toUpperCase(),
  ];
}

/** One change to many names. The model picks it by what it makes of one of them, and code applies it to all. */
export const renameAll: Recipe = async (guide) => {
  const { rest } = guide.mentions;
  const { paths, folder, narrowed } = await selectFiles(guide, without(rest, ...quotedIn(rest)), {
    byName: false,
    byContent: false,
  });
  const ways = renamings(rest);
  const outcomesFor = (path: string) => new Set(ways.map((way) => way(stemOf(path)))).size;
  const [sample] = paths.slice(0, 200).sort((a, b) => outcomesFor(b) - outcomesFor(a));
  if (!sample || !(folder || narrowed)) return undefined;
  const stem = stemOf(sample);
  const way = await guide.choose(
    {
      label: 'How do the names change?',
      prompt: 'Apply each request to the name.',
      lead: `${EXAMPLES}Request: ${oneLine(guide.request)}\n"${stem}" becomes "`,
    },
    [String, ...ways],
    (each) => `${each(stem)}"`,
  );
  const outcomes: Outcome[] = [];
  for (const path of way ? paths : []) {
    const to = joinPath(
      folderOf(path),
      way?.(stemOf(path)) + nameOf(path).slice(stemOf(path).length),
    );
    if (to !== path) outcomes.push(await guide.call('move_file', { path, to }));
    if (outcomes.at(-1)?.status === 'denied') break;
  }
  return outcomes.length > 0 ? guide.report(outcomes) : undefined;
};
