import { extensionOf, isWithin } from '../../../core/path';
import type { Guide, Recipe } from '../guide';
import { patternFor, selectFiles } from '../select-files';
import { oneLine, spansOf, without, wordsIn } from '../spans';
import { isEditable } from './lines';

const EXAMPLES = `Request: we say client now, not customer, so fix all the pages
Replace "customer" with "client"
Request: rename the class OldCart to Basket in the code, but not in the manual
Replace "OldCart" with "Basket"
`;
const SCOPE_EXAMPLES = `"we say client now, not customer" => everywhere
"change Kim's age from 31 to 32" => once
"rename the variable n to total" => everywhere
"make the title Spring Fair" => once
"swap 2023 for 2024 in every file" => everywhere
"set the retries of the server to 5" => once
`;
const LONGEST_TERM = 4;

const asWholeWords = (text: string) =>
  new RegExp(
    `(?<![\\p{L}\\p{N}_])${text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')}(?![\\p{L}\\p{N}_])`,
    'gu',
  );

/** The files that hold `term` as whole words, and how often in all. */
async function holders(guide: Guide, term: string) {
  const { files, folders } = guide.mentions;
  const found = await guide.session.workspace.documents.grep({
    pattern: term,
    literal: true,
    limit: 1,
  });
  const paths: string[] = [];
  let count = 0;
  for (const { path } of found.files.filter(({ path }) => isEditable(path))) {
    const matches = (await guide.text(path))?.match(asWholeWords(term))?.length ?? 0;
    if (matches > 0) paths.push(path);
    if (files.length === 0 || folders.length > 0 || files.includes(path)) count += matches;
  }
  return { paths, count };
}

/** Of the files that hold the term, those that the request is about. */
async function inScope(guide: Guide, paths: string[], rest: string): Promise<string[]> {
  const { files, folders, near } = guide.mentions;
  const typed = await selectFiles(
    guide,
    rest.replace(/\S+/g, (word) => (folders.some((folder) => word.includes(folder)) ? '' : word)),
    { byContent: false, byName: false },
  );
  const kinds = new Set(typed.paths.map(extensionOf));
  let scope = typed.narrowed ? paths.filter((path) => kinds.has(extensionOf(path))) : paths;
  if (scope.length === 0) scope = paths;
  const named = [...files, ...(files.length > 0 ? [] : near), ...folders].filter((name) =>
    scope.some((path) => isWithin(path, name)),
  );
  const wanted: string[] = [];
  for (const name of named.slice(0, 4)) {
    const sure = named.length === 1 && files.length === 1 && wordsIn(rest).length <= 8;
    if (sure || !(await isExcepted(guide, name))) wanted.push(name);
    else scope = scope.filter((path) => !isWithin(path, name));
  }
  // A type of file is a wider net than a folder that is named beside it.
  const limits = wanted.filter((name) => !typed.narrowed || files.includes(name));
  return limits.length > 0
    ? scope.filter((path) => limits.some((name) => isWithin(path, name)))
    : scope;
}

const EXCEPT_EXAMPLES = `"fix the name in a.md and b.md" b.md => change
"fix it everywhere, but don't touch log.txt" log.txt => skip
"update the guide folder too" guide => change
"all pages except the archive" archive => skip
`;

async function isExcepted(guide: Guide, name: string): Promise<boolean> {
  const [, skip = 0] = await guide.weigh(
    {
      label: `Is ${name} to be changed?`,
      prompt: 'Say whether each request changes or skips the named place.',
      lead: `${EXCEPT_EXAMPLES}"${oneLine(guide.request)}" ${name} =>`,
    },
    [' change', ' skip'],
  );
  return skip > 0.5;
}

/** One word or phrase for another, wherever it stands, in one call. */
export const replaceTerm: Recipe = async (guide) => {
  const { rest } = guide.mentions;
  const request = oneLine(guide.request);
  const spans = spansOf(rest, LONGEST_TERM);
  const { documents } = guide.session.workspace;
  const counts = new Map<string, number>();
  for (const span of spans) {
    // A phrase can only be there if its first word is.
    const [first = ''] = wordsIn(span);
    if (first !== span && !counts.get(first)) continue;
    const { files } = await documents.grep({ pattern: span, literal: true, limit: 1 });
    counts.set(
      span,
      files.reduce((sum, { lines }) => sum + lines, 0),
    );
  }
  const present = spans.filter((span) => counts.get(span));
  if (present.length === 0) return undefined;

  const [everywhere = 0] = await guide.weigh(
    {
      label: 'In one place or everywhere?',
      prompt: 'Say whether each change is made once or everywhere.',
      lead: `${SCOPE_EXAMPLES}"${request}" =>`,
    },
    [' everywhere', ' once'],
  );
  if (everywhere < 0.5) return undefined;
  const prompt = 'Say what each request replaces.';
  const lead = `${EXAMPLES}Request: ${request}\nReplace "`;
  const old = await guide.choose(
    { label: 'Which text is replaced?', prompt, lead },
    spans,
    (span) => `${span}"`,
  );
  if (!old || !present.includes(old)) return undefined;
  const { paths, count } = await holders(guide, old);
  if (count < 2) return undefined;
  const replacement = await guide.choose(
    { label: `What replaces “${old}”?`, prompt, lead: `${lead}${old}" with "` },
    spans.filter((span) => span !== old && !span.includes(` ${old}`)),
    (span) => `${span}"`,
  );
  const scope = replacement ? await inScope(guide, paths, without(rest, old, replacement)) : [];
  if (scope.length === 0) return undefined;
  const args = { old_string: old, new_string: replacement, replace_all: true, whole_words: true };
  return guide.report([await guide.call('edit_file', { path: patternFor(guide, scope), ...args })]);
};
