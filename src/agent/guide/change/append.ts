import { stemOf } from '../../../core/path';
import { isTableFile } from '../../../core/tables';
import { queryTerms, searchTerms } from '../../../formats/terms';
import { worded, type Guide, type Recipe } from '../guide';
import { filesDiscussed } from '../history';
import { dictated, oneLine, quotedIn, spansOf } from '../spans';
import { addKey } from './add-key';
import { editArguments, filesToChange, isHeading, LIST_MARKER, linesOf, type Line } from './lines';
import { placeFor } from './place';

const [MOST_ITEMS, SURE] = [6, 0.85];
const ITEM_EXAMPLES = `Request: put batteries on the list please
Add "batteries".
Request: we also need glue and masking tape, add them under Tools
Add "glue", "masking tape".
Request: add a reminder to water the ferns at the bottom of my tasks
Add "water the ferns".
`;

/** The lines of the section that the message names, or else all. */
function targetSection(lines: Line[], path: string, message: string): Line[] {
  const naming = searchTerms(stemOf(path));
  const said = queryTerms(message);
  const heading = lines.findLast(({ text }, index) => {
    const terms = searchTerms(text).filter((term) => !naming.includes(term));
    return (
      isHeading(text) &&
      !(index === 0 && text.startsWith('# ')) &&
      terms.length > 0 &&
      terms.every((term) => said.has(term))
    );
  });
  if (!heading) return lines;
  const below = lines.slice(lines.indexOf(heading) + 1);
  const end = below.findIndex(({ text }) => isHeading(text));
  return [heading, ...(end < 0 ? below : below.slice(0, end))];
}

/** The things to add, in the user's own words. */
async function items(guide: Guide): Promise<string[]> {
  const found: string[] = [];
  const prompt = 'Say what each request adds.';
  let lead = `${ITEM_EXAMPLES}Request: ${oneLine(guide.request)}\nAdd "`;
  let spans = spansOf(guide.mentions.rest, 12);
  while (found.length < MOST_ITEMS) {
    const options = spans.flatMap((span) => [
      { span, end: '".' },
      { span, end: '", "' },
    ]);
    const picked = await guide.choose(
      { label: 'What is added?', prompt, lead },
      options,
      ({ span, end }) => span + end,
    );
    if (!picked) break;
    found.push(picked.span);
    if (picked.end === '".') break;
    lead += picked.span + picked.end;
    spans = spans.filter((span) => !span.includes(picked.span) && !picked.span.includes(span));
  }
  return found;
}

/** A record in the form of the lines above it. */
async function likeTheOthers(guide: Guide, path: string, lines: Line[]): Promise<string> {
  const shown = [...new Set([...lines.slice(0, isTableFile(path) ? 1 : 0), ...lines.slice(-3)])]
    .map(({ text }) => text)
    .join('\n');
  const prompt = `${path} ends with:\n${shown}\n\n${guide.request}\nWrite the lines with the new one added, in the same format.`;
  return (
    await guide.write({ label: 'What is the new line?', prompt, lead: `${shown}\n` }, 80, '\n')
  ).text.trimEnd();
}

async function newLines(guide: Guide, path: string, lines: Line[]): Promise<string[]> {
  const last = lines.at(-1)?.text ?? '';
  const [, marker = '', number] = LIST_MARKER.exec(last) ?? [];
  const mark = (text: string, index: number) =>
    LIST_MARKER.test(text)
      ? text
      : marker.replace(/\[.\]/, '[ ]').replace(/\d+/, String(Number(number) + index + 1)) + text;
  const isRecord = (text: string) =>
    /\S\s*[:=|;\t]\s*\S|\S,\S| - /.test(text.replace(LIST_MARKER, ''));
  const records =
    isTableFile(path) || (lines.length > 0 && lines.slice(-2).every(({ text }) => isRecord(text)));

  const block = dictated(guide.request);
  if (block) return block.text.split(/\r?\n/).map(mark);
  const quoted = quotedIn(guide.mentions.rest).filter((text) => text.trim());
  const inline = dictated(guide.request, true)?.text;
  const given = quoted.length > 0 ? quoted : inline && !inline.includes(path) ? [inline] : [];
  if (given.length === 1 && (!isTableFile(path) || /\S[,;\t]\S/.test(given.join())))
    return given.map(mark);
  if (records) return [await likeTheOthers(guide, path, lines)];
  // A list in which every item starts with a capital keeps to that.
  const above = lines.filter(({ text }) => !isHeading(text)).slice(-2);
  const capitals =
    above.length > 0 && above.every(({ text }) => /^\p{Lu}/u.test(text.replace(LIST_MARKER, '')));
  const styled = (item: string) =>
    capitals ? item.replace(/^\p{Ll}/u, (letter) => letter.toUpperCase()) : item;
  return (given.length > 0 ? given : (await items(guide)).map(styled)).map(mark);
}

/** Adds to the end of a file, or of the section that the message names, in the style of what is there. */
export const append: Recipe = async (guide) => {
  const { files, near } = guide.mentions;
  // With no file in the message or the chat, a remark could be taken for something to write down anywhere.
  if (files.length + near.length + filesDiscussed(guide).length === 0 && guide.odds.append < SURE)
    return undefined;
  const likely =
    files.length > 0 ? files : near.length > 0 ? near.slice(0, 5) : await filesToChange(guide);
  const candidates = likely.length > 0 ? likely : guide.paths.slice(0, 12);
  const prompt = `Files: ${candidates.join(', ')}\n\nRequest: ${oneLine(guide.request)}\nWhich file is added to?`;
  const path = await guide.choose(
    { label: 'Which file?', prompt, lead: 'The file is `' },
    candidates,
    (each) => `${each}\``,
  );
  const text = path && (await guide.source(path));
  if (!path || text === undefined) return undefined;
  if (/\.json$/i.test(path)) return addKey(guide, path, text);

  const all = linesOf(path, text);
  const section = targetSection(all, path, guide.mentions.rest);
  const content = (await newLines(guide, path, section)).join('\n');
  // The file's own name is how the message points at it, and nothing to add to it.
  const terms = searchTerms(content);
  const isName =
    terms.length > 0 &&
    terms.every((term) => searchTerms(stemOf(path)).includes(term)) &&
    files.length === 0;
  if (isName || !content.trim() || all.some((line) => line.text === content)) return undefined;
  const { line, before } = await placeFor(guide, section, content);
  const around = line && (before ? `${content}\n${line.text}` : `${line.text}\n${content}`);
  const outcome =
    line && around && (before || line !== all.at(-1))
      ? await guide.call('edit_file', await editArguments(guide, line, around))
      : await guide.call('write_file', { path, content, mode: 'append' });
  return guide.report([worded(outcome, `Added to ${path}:\n\n${content}`)]);
};
