import { extensionOf, isWithin, stemOf } from '../../../core/path';
import { escapeRegex } from '../../../formats/escape-regex';
import { formatOf } from '../../../formats/file-kind';
import { similarity } from '../../../formats/nearest';
import { searchTerms } from '../../../formats/terms';
import type { Guide, Recipe } from '../guide';
import { extensionsNamed } from '../select/kinds';
import { patternFor } from '../select/pattern';
import { clauseWith, oneLine, quotedIn, shapeOf, spansOf, without } from '../spans';
import { isEditable, linesOf, spokenOf } from './lines';

const EXAMPLES = `Request: we say client now, not customer, so fix all the pages
Replace "customer" with "client"
Request: rename the class OldCart to Basket in the code, but not in the manual
Replace "OldCart" with "Basket"
`;
const EXCEPT_EXAMPLES = `Request: fix the name in a.md and b.md
As for b.md, I will change it.
Request: log.txt is only a record so don't touch that
As for log.txt, I will leave it.
Request: the guide as well
As for guide, I will change it.
`;
const LONGEST_TERM = 4;

const asWholeWords = (text: string) =>
  new RegExp(`(?<![\\p{L}\\p{N}_])${escapeRegex(text)}(?![\\p{L}\\p{N}_])`, 'u');

/** The lines that hold `term` as whole words. */
async function linesHolding(guide: Guide, term: string) {
  const found = await guide.session.workspace.documents.grep({
    pattern: term,
    literal: true,
    limit: 1,
  });
  const pattern = asWholeWords(term);
  const lines = [];
  // grep sees a page's text, and not its markup.
  const pages = guide.paths.filter((path) => formatOf(path) === 'html');
  for (const path of new Set([
    ...found.files.map((file) => file.path).filter(isEditable),
    ...pages,
  ])) {
    lines.push(
      ...linesOf(path, (await guide.source(path)) ?? '').filter(({ text }) => pattern.test(text)),
    );
  }
  return lines;
}

export async function isExcepted(guide: Guide, name: string): Promise<boolean> {
  const lead = `${EXCEPT_EXAMPLES}Request: ${clauseWith(guide.request, stemOf(name))}\nAs for ${name}, I will`;
  const { leave } = await guide.weighWords(
    { label: `Is ${name} to be changed?`, prompt: 'Say what happens to the named place.', lead },
    { change: 'change replace update rename fix edit', leave: 'leave not keep skip ignore' },
  );
  return leave > 0.5;
}

/** Of the files that hold the term, those that the request is about. */
async function inScope(guide: Guide, paths: string[], rest: string): Promise<string[]> {
  const { files, folders } = guide.mentions;
  const types = extensionsNamed(rest, paths);
  let scope = types ? paths.filter((path) => types.includes(extensionOf(path))) : paths;
  const spoken = spokenOf(scope, rest);
  const limits: string[] = [];
  for (const name of [...new Set([...files, ...spoken, ...folders])].slice(0, 4)) {
    if (await isExcepted(guide, name)) scope = scope.filter((path) => !isWithin(path, name));
    // A type of file is a wider net than a folder that is named beside it.
    else if (!types || files.includes(name)) limits.push(name);
  }
  return limits.length > 0
    ? scope.filter((path) => limits.some((name) => isWithin(path, name)))
    : scope;
}

/** Whether the words are two of a kind, as a name and its successor are and a key and its value are not. */
function arePair(guide: Guide, old: string, replacement: string): boolean {
  const quoted = quotedIn(guide.request);
  if (
    quoted.includes(old) ||
    similarity(old, replacement) >= 0.7 ||
    guide.odds.replace + guide.odds.rename > 0.4
  )
    return true;
  const [a, b] = [old, replacement].map((text) => shapeOf(text.split(' ')[0] ?? ''));
  return a === b && a !== 'a';
}

/** One word or phrase for another, wherever it stands, in one call. */
export const replaceTerm: Recipe = async (guide) => {
  const { rest, missing } = guide.mentions;
  // With a new file name in it, a renaming is of files.
  if (missing.length > 0 && guide.odds.rename > 0.3) return undefined;
  const slots = rest.match(/\[[^\]]+\]|\{+[^}]+\}+|<[^>]+>/g) ?? [];
  const spans = [
    ...new Set([...quotedIn(rest), ...slots, ...spansOf(without(rest, ...slots), LONGEST_TERM)]),
  ].filter((span) => span.trim());
  const prompt = 'Say what each request replaces.';
  const lead = `${EXAMPLES}Request: ${oneLine(guide.request)}\nReplace "`;
  const old = await guide.choose(
    { label: 'Which text is replaced?', prompt, lead },
    spans,
    (span) => `${span}"`,
  );
  const isPath =
    guide.odds.rename > 0.3 &&
    guide.entries.some(({ path }) => old?.split(' ').includes(stemOf(path)));
  const holding = old && !isPath ? await linesHolding(guide, old) : [];
  if (!old || holding.length === 0) return undefined;
  const replacement = await guide.choose(
    { label: `What replaces “${old}”?`, prompt, lead: `${lead}${old}" with "` },
    spans.filter((span) => span !== old && !span.includes(` ${old}`)),
    (span) => `${span}"`,
  );
  if (!replacement || !arePair(guide, old, replacement)) return undefined;
  const others = without(rest, old, replacement);
  const scope = await inScope(guide, [...new Set(holding.map(({ path }) => path))], others);
  const lines = holding.filter(({ path }) => scope.includes(path));
  const named = guide.odds.replace + guide.odds.rename > 0.4;
  // Alone in its file, or told apart from its likes by other words, it is one line to rewrite.
  const said = new Set(
    searchTerms(others).filter((term) => !scope.some((path) => searchTerms(path).includes(term))),
  );
  const picked = lines.filter(({ text, section }) =>
    searchTerms(`${text} ${section}`).some((term) => said.has(term)),
  );
  const isKey = lines.some(({ text }) =>
    /^["']?\s*[:=]/.test(text.slice(text.indexOf(old) + old.length)),
  );
  if (lines.length === 0 || (!named && (isKey || lines.length === 1 || picked.length === 1)))
    return undefined;
  if (named && /^[\d.,]+$/.test(old) && picked.length === 1 && lines.length > 1) return undefined;
  const args = { old_string: old, new_string: replacement, replace_all: true, whole_words: true };
  return guide.report([await guide.call('edit_file', { path: patternFor(guide, scope), ...args })]);
};
