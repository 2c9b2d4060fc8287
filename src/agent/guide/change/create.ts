import { unsupportedFigures } from '../../../formats/support';
import { extensionOf, folderOf, isWithin, joinPath } from '../../../core/path';
import { searchTerms } from '../../../formats/terms';
import { findMentions } from '../../briefing/mentions';
import { worded, type Guide, type Recipe } from '../guide';
import { recordsOf } from '../records';
import { conversation } from '../history';
import { coverage, gatherSources } from '../read/sources';
import { patternFor } from '../select/pattern';
import { selectFiles } from '../select/select-files';
import { dictated, oneLine, quotedIn, without } from '../spans';
import { saveRows } from '../table/save-rows';

const LONGEST_FILE = 400;
const FOLDER_EXAMPLES = `User: start a file todo.txt in work
The folder work is the destination.
User: write gist.md about the letters in post
The folder post is the source.
`;

/** The new file that the message names. A bare name may go into a folder that this or an earlier message names. */
async function newPath(guide: Guide): Promise<string | undefined> {
  const { missing, folders, files } = guide.mentions;
  const name = missing.at(-1);
  if (!name || name.includes('/')) return name;
  const standing = guide.earlier
    .map((said) => ({ said, ...findMentions(said, guide.entries) }))
    .findLast((each) => each.folders.length > 0 && each.files.length + each.missing.length === 0);
  const folder = (files.length === 0 ? folders.at(-1) : undefined) ?? standing?.folders.at(-1);
  if (!folder) return name;
  const said = folders.includes(folder) ? guide.request : `${standing?.said} ${guide.request}`;
  const { there } = await guide.weighWords(
    {
      label: `Does ${name} go in ${folder}?`,
      prompt: 'Say what each folder is for.',
      lead: `${FOLDER_EXAMPLES}User: ${oneLine(said)}\nThe folder ${folder} is the`,
    },
    { there: 'destination target', from: 'source' },
  );
  return there > 0.5 ? joinPath(folder, name) : name;
}

async function compose(guide: Guide, path: string) {
  const { attachments, passages } = await gatherSources(
    guide,
    `${guide.mentions.rest} ${folderOf(path).replaceAll('/', ' ')}`,
  );
  const bears =
    guide.mentions.files.length > 0 ||
    guide.mentions.folders.length > 0 ||
    passages.some((passage) => coverage(guide.request, passage) >= 0.2);
  const sources = bears ? attachments : [];
  await guide.attach(sources);
  const prompt = [
    ...sources.map(({ text }) => text),
    `${guide.request}\nWrite only the content of ${path}.`,
  ].join('\n\n');
  const before = await conversation(guide);
  const lead = `Here is ${path}:\n\`\`\`${extensionOf(path) === 'txt' ? 'text' : extensionOf(path)}\n`;
  const { text, cut } = await guide.write(
    { label: `What goes in ${path}?`, before, prompt, lead },
    LONGEST_FILE,
    '`',
  );
  // Taken from files, it must hold no figure that they do not.
  const known = [prompt, ...before.map((message) => message.text)].join('\n');
  const invented = sources.length > 0 && unsupportedFigures(text, known).length > 0;
  return cut || invented || !text
    ? undefined
    : { text, from: sources.flatMap((source) => source.path ?? []) };
}

/** A line for each of a folder's like files, with the values whose labels the message names. */
async function tabulate(guide: Guide, path: string): Promise<string | undefined> {
  const [folder] = guide.mentions.folders.filter((each) => !isWithin(path, each));
  const records =
    folder &&
    (await recordsOf(
      guide,
      guide.paths.filter((each) => isWithin(each, folder)),
    ));
  if (!records) return undefined;
  const { terms } = await selectFiles(guide, guide.mentions.rest, { traits: false });
  const said = searchTerms(guide.mentions.rest);
  const isNamed = records.labels.map((label) =>
    searchTerms(label).every((term) => said.includes(term)),
  );
  // Words that only some of the files have set a condition, which this would pass over.
  if (terms || isNamed.filter(Boolean).length < 2) return undefined;
  const rows = [records.labels, ...records.rows.map(({ values }) => values)].map((row) =>
    row.filter((_, at) => isNamed[at]),
  );
  const { writeCsv } = await import('../../../formats/csv');
  return extensionOf(path) === 'csv'
    ? writeCsv(rows).trimEnd()
    : rows
        .slice(1)
        .map((row) => row.join(', '))
        .join('\n');
}

export const create: Recipe = async (guide) => {
  const { request, mentions } = guide;
  const path = await newPath(guide);
  if (!path) return undefined;
  const saved = await saveRows(guide, path);
  if (saved) return saved;
  const quoted = quotedIn(mentions.rest).filter((text) => text.trim());
  const inline = dictated(request, true)?.text;
  const given =
    dictated(request)?.text ??
    (mentions.files.length > 0
      ? undefined
      : quoted.length === 1
        ? quoted[0]
        : inline?.includes(mentions.missing.at(-1) ?? '')
          ? undefined
          : inline);
  const exact = given ?? (await tabulate(guide, path));
  const written = exact === undefined ? await compose(guide, path) : { text: exact, from: [] };
  if (!written) return undefined;
  const outcome = await guide.call('write_file', { path, content: `${written.text}\n` });
  const origin = written.from.length > 0 ? `, from ${written.from.join(', ')} only` : '';
  return guide.report([worded(outcome, outcome.content + origin)]);
};

export const merge: Recipe = async (guide) => {
  const { request, mentions } = guide;
  const to = mentions.missing.at(-1);
  if (!to) return undefined;
  const { paths } = await selectFiles(guide, without(request, ...mentions.missing), {
    byContent: false,
  });
  if (paths.length < 2 || paths.length === guide.paths.length) return undefined;
  const path = mentions.files.length > 1 ? paths.join('\n') : patternFor(guide, paths);
  return guide.report([await guide.call('merge_files', { path, to })]);
};
