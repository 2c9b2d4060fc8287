import { isTableFile } from '../../../core/tables';
import { worded, type Recipe } from '../guide';
import { oneLine } from '../spans';
import { editStretch, isHeading, linesOf, withLines, type Line } from './lines';

const EXAMPLES = `User: put the list in order
I will sort it in ascending order.
User: sort the years, newest first
I will sort it in descending order.
`;

/** Sorts the lines of the one file that is named, each run of lines by itself. */
export const sortLines: Recipe = async (guide) => {
  const { files, near, folders, missing } = guide.mentions;
  const [path, ...others] = files.length > 0 ? files : near;
  if (!path || others.length + folders.length + missing.length > 0) return undefined;
  const text = await guide.source(path);
  if (!text || isTableFile(path) || !/\.(?:txt|md)$/i.test(path)) return undefined;
  const { down } = await guide.weighWords(
    {
      label: 'In which order?',
      prompt: 'Say how each file is sorted.',
      lead: `${EXAMPLES}User: ${oneLine(guide.request)}\nI will sort it in`,
    },
    { up: 'ascending alphabetical increasing', down: 'descending reverse decreasing' },
  );
  const runs: Line[][] = [];
  for (const line of linesOf(path, text, { sentences: false }).filter(
    (each) => !isHeading(each.text),
  )) {
    const last = runs.at(-1)?.at(-1);
    // An indented line belongs to the one above it, and sorting would part them.
    if (/^\s/.test(line.text)) return undefined;
    if (last && /^\r?\n$/.test(text.slice(last.at + last.text.length, line.at)))
      runs.at(-1)?.push(line);
    else runs.push([line]);
  }
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  const edits = runs.flatMap((run) => {
    const sorted = run
      .map((line) => line.text)
      .sort((a, b) => compare(a, b) * (down > 0.5 ? -1 : 1));
    return run.map((line, index) => ({ line, after: sorted[index] }));
  });
  const edited = withLines(text, edits);
  if (edited === text) return guide.reply(`${path} is in order already.`);
  return guide.report([
    worded(await editStretch(guide, path, edited), `Sorted the lines of ${path}.`),
  ]);
};
