import { stemOf } from '../../../core/path';
import { searchTerms } from '../../../formats/terms';
import type { Guide } from '../guide';
import { oneLine, wordsIn } from '../spans';
import { isHeader, isHeading, LIST_MARKER, rankLines, type Line } from './lines';

const EXAMPLES = `Request: put batteries on the list
It goes at the end.
Request: add "Ana" just above Ivo
It goes before Ivo.
Request: start the file with a date
It goes at the top.
Request: I ran 5 km today, same as the 3 km entry
It goes at the end.
Request: add a rest day following the hike
It goes after the hike.
`;

/** The line beside which new text goes: the last of `lines`, unless the message says otherwise. */
export async function placeFor(
  guide: Guide,
  lines: Line[],
  content: string,
): Promise<{ line?: Line; before?: boolean }> {
  const [first, last] = [lines.find((line) => !isHeader(line)), lines.at(-1)];
  if (!first) return { line: last };
  const spent = new Set(searchTerms(`${content} ${stemOf(first.path)}`));
  const words = wordsIn(guide.mentions.rest).filter((word) =>
    searchTerms(word).some((term) => !spent.has(term)),
  );
  // The verb alone is left.
  if (words.length < 2) return { line: last };
  const ranked = await rankLines(guide, [first.path], words.join(' '));
  const named = ranked.find(
    ({ at, text, terms }) =>
      terms.length > 0 && !isHeading(text) && at >= first.at && at <= (last?.at ?? 0),
  );
  const prompt = 'Say where the new line goes.';
  const lead = `${EXAMPLES}Request: ${oneLine(guide.request)}\nIt goes`;
  if (named) {
    const { before, after } = await guide.weighWords(
      { label: 'Where does it go?', prompt, lead },
      { elsewhere: 'at', before: 'before above', after: 'after below' },
    );
    const line = lines.find(({ at }) => at === named.at);
    if (Math.max(before, after) > 0.5) return { line, before: before > after };
  }
  const { top } = await guide.weighWords(
    { label: 'At the top or the end?', prompt, lead: `${lead} at the` },
    { end: 'end bottom', top: 'top start beginning' },
  );
  if (top < 0.7) return { line: last };
  // The top of a list, or of a section, is below its heading.
  const item = lines.find(({ text }) => LIST_MARKER.test(text));
  if (item && LIST_MARKER.test(content)) return { line: item, before: true };
  return { line: first, before: !isHeading(first.text) || first.at === 0 };
}
