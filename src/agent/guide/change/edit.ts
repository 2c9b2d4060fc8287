import { earlierTurns, entriesOf } from '../../../core/entry';
import { searchTerms } from '../../../formats/terms';
import { worded, type Guide, type Outcome, type Recipe } from '../guide';
import { lastExchange } from '../history';
import { dictated, oneLine } from '../spans';
import {
  editArguments,
  filesToChange,
  isHeader,
  isHeading,
  linesOf,
  rankLines,
  type Line,
  type ScoredLine,
} from './lines';
import { difference, rewrite } from './rewrite';

const [MOST_OFFERED, MOST_EDITS, FEW_LINES] = [5, 4, 25];
/** Lines that score within this share of the best are for the model to decide between. */
const CLOSE = 0.8;

const place = (line: Line) => [line.section, line.text.trim()].filter(Boolean).join(' > ');

export function whichLine<Each extends Line>(guide: Guide, lines: Each[], request: string) {
  const prompt = `${lines.map(place).join('\n')}\n\nRequest: ${oneLine(request)}\nWhich of the lines above must be changed?`;
  return guide.choose(
    { label: 'Which line?', prompt, lead: 'The line to change is:\n' },
    lines,
    place,
  );
}

export const closest = (lines: ScoredLine[]) =>
  lines.filter(({ score }) => score >= (lines[0]?.score ?? 0) * CLOSE).slice(0, MOST_OFFERED);

/** With no word in common, as across languages, the model may still find the line in a short file. */
async function anyLine(guide: Guide, paths: string[], request: string): Promise<Line | undefined> {
  const [path] = paths;
  const lines =
    path && guide.mentions.files.includes(path)
      ? linesOf(path, (await guide.source(path)) ?? '')
      : [];
  return lines.length <= FEW_LINES ? whichLine(guide, lines, request) : undefined;
}

/** A line that only opens a block stands for one of the lines in it. */
async function lineWithin(guide: Guide, opener: Line, request: string): Promise<Line> {
  if (!/[{:]\s*$/.test(opener.text)) return opener;
  const below = linesOf(opener.path, (await guide.source(opener.path)) ?? '').filter(
    ({ at }) => at > opener.at,
  );
  const end = below.findIndex(({ section }) => section !== opener.text.trim());
  const inside = below.slice(0, end < 0 ? FEW_LINES : Math.min(end, FEW_LINES));
  return (await whichLine(guide, inside, request)) ?? opener;
}

/** How the line read before an earlier turn changed it. */
function formerly(guide: Guide, { path, text }: Line): string | undefined {
  const { entries } = guide.session.log;
  const edits = entriesOf(earlierTurns(entries), 'result').filter(
    ({ tool, status, args }) => tool === 'edit_file' && status === 'ok' && args.path === path,
  );
  const lastLine = (value: unknown) => String(value).split(/\r?\n/).at(-1);
  return (
    lastLine(
      edits.findLast(({ args }) => lastLine(args.new_string) === text)?.args.old_string ?? '',
    ) || undefined
  );
}

/** A model often copies a box as it is, so it is asked apart whether the request ticks it. */
async function ticked(guide: Guide, { text }: Line): Promise<string | undefined> {
  const item = /^\s*[-*+] \[ \] (.*)/.exec(text)?.[1];
  if (!item) return undefined;
  const { done } = await guide.weighWords(
    {
      label: `Is “${item}” done?`,
      prompt: 'Say what happens to the task.',
      lead: `User: ${oneLine(guide.request)}\nI will mark "${item}" as`,
    },
    { open: 'not pending incomplete urgent important', done: 'done complete completed finished' },
  );
  return done > 0.85 && guide.odds.edit > 0.5 ? text.replace('[ ]', '[x]') : undefined;
}

async function newText(guide: Guide, line: Line, request: string, insist: boolean) {
  const former = formerly(guide, line);
  if (former) {
    const lead = `User: ${oneLine(request)}\nThe line "${line.text}" used to be "${former}". I will`;
    const { back } = await guide.weighWords(
      { label: 'Undo the earlier change?', prompt: 'Say what happens to the line.', lead },
      { back: 'revert restore put undo', anew: 'update replace set' },
    );
    const brought = (await rewrite(guide, line, request, { insist: false })) ?? former;
    return back > 0.25 ? former : brought;
  }
  return (await rewrite(guide, line, request, { insist })) ?? (await ticked(guide, line));
}

/** Changes the lines that the message points at: code finds them, the model rewrites each. */
export const editLines: Recipe = async (guide) => {
  const given = dictated(guide.mentions.rest) && dictated(guide.request);
  const request = given?.instruction ?? guide.request;
  const paths = await filesToChange(guide);
  const { rest, missing } = guide.mentions;
  let ranked = await rankLines(guide, paths, given ? request : [rest, ...missing].join(' '));
  // The names of columns say which cell, not which row.
  if (ranked.some((line) => !isHeader(line) && line.terms.length > 0))
    ranked = ranked.filter((line) => !isHeader(line));
  // "Change it to…" means the line that the turn before was about.
  const pointed = ranked[0]?.terms.some((term) => /\p{L}/u.test(term));
  if (!pointed && guide.earlier.length > 0 && guide.mentions.files.length === 0)
    ranked = await rankLines(guide, paths, lastExchange(guide));
  const picked = ranked[0]?.terms.length
    ? await whichLine(guide, closest(ranked), request)
    : await anyLine(guide, paths, request);
  if (!picked) return undefined;
  const first = await lineWithin(guide, picked, request);

  const edits: { line: Line; after: string }[] = [];
  const spent = new Set<string>();
  for (let line: Line | undefined = first, tries = 0; line && tries < MOST_EDITS; tries++) {
    const after: string | undefined = given
      ? /^\s*/.exec(line.text)?.[0] + given.text
      : await newText(guide, line, request, tries === 0);
    const added =
      after === undefined
        ? []
        : searchTerms(difference(line.text, after).replacement).filter((term) => term !== 'x');
    // A value that one line took is not also for the next.
    const fresh = !added.some((term) => spent.has(term));
    if (after !== undefined && after !== line.text && fresh) {
      edits.push({ line, after });
      if (after !== formerly(guide, line)) for (const term of added) spent.add(term);
    }
    if (given || edits.length === 0) break;
    // Another line is tried only if the message names something in it that no line so far had.
    const { text, section }: Line = line;
    const seen = new Set([...searchTerms(`${text} ${section}`), ...spent]);
    ranked = ranked
      .map((other) => ({ ...other, terms: other.terms.filter((term) => !seen.has(term)) }))
      .filter(
        (other) =>
          other.path === first.path &&
          !isHeader(other) &&
          !isHeading(other.text) &&
          searchTerms(other.text).some((term) => other.terms.includes(term)),
      );
    line = ranked[0];
  }
  if (edits.length === 0) return undefined;
  const outcomes: Outcome[] = [];
  // From the end of the file, so that the places of the others hold.
  for (const { line, after } of edits.sort((a, b) => b.line.at - a.line.at)) {
    const outcome = await guide.call('edit_file', await editArguments(guide, line, after));
    outcomes.unshift(
      worded(outcome, `In ${line.path}, \`${line.text.trim()}\` is now \`${after.trim()}\`.`),
    );
  }
  return guide.report(outcomes);
};
