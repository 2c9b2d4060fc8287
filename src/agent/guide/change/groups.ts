import { searchTerms } from '../../../formats/terms';
import type { Guide } from '../guide';
import { oneLine, spansOf, wordsIn } from '../spans';

const MOST_GROUPS = 5;

const EXAMPLES = {
  Move: `Request: stick the old scans in archive
Move "the old scans" to "archive"
Done
Request: Clean up the desk folder: songs belong in desk/music and the .zip files in packed, but not big.zip. The others can stay.
Move "songs" to "desk/music"
Move "the .zip files" to "packed"
Keep "big.zip"
Done
`,
  Delete: `Request: throw away the old drafts
Delete "the old drafts"
Done
Request: Clear out the .log files in runs, apart from last.log
Delete "the .log files in runs"
Keep "last.log"
Done
`,
};

export interface Groups {
  /** Each is words of the request: which files, and where they go. */
  groups: { what: string; to?: string }[];
  /** Words for files that are to be left alone. */
  kept: string[];
}

/** Splits a request about files into its parts, each quoted from it. */
export async function readGroups(guide: Guide, verb: keyof typeof EXAMPLES): Promise<Groups> {
  const spans = spansOf(guide.request);
  // A place is a name: it neither opens the request nor ends in a word of grammar.
  const places = spansOf(guide.request, 4).filter(
    (span) => !guide.request.startsWith(span) && searchTerms(wordsIn(span).at(-1) ?? '').length > 0,
  );
  const prompt = 'Split each request into steps.';
  let lead = `${EXAMPLES[verb]}Request: ${oneLine(guide.request)}\n`;
  async function next(label: string, options: string[], end: string) {
    const picked = await guide.choose({ label, prompt, lead }, options, (option) => option + end);
    lead += `${picked}${end}`;
    return picked ?? '';
  }
  const found: Groups = { groups: [], kept: [] };
  for (let steps = 0; steps < MOST_GROUPS; steps++) {
    const used = [...found.groups.flatMap(({ what, to }) => [what, to]), ...found.kept];
    const unused = spans.filter((span) => !used.includes(span));
    const step = await next(
      'Is there more?',
      steps === 0 ? [`${verb} "`] : [`${verb} "`, 'Keep "', 'Done'],
      '',
    );
    if (step === 'Done') break;
    if (step === 'Keep "') found.kept.push(await next('Which files stay?', unused, '"\n'));
    else if (verb === 'Delete')
      found.groups.push({ what: await next('Which files?', unused, '"\n') });
    else {
      const what = await next('Which files?', unused, '" to "');
      found.groups.push({
        what,
        to: await next(
          'Where to?',
          places.filter((place) => place !== what),
          '"\n',
        ),
      });
    }
  }
  return found;
}
