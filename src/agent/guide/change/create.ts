import { unsupportedFigures } from '../../../formats/support';
import { extensionOf, folderOf, joinPath } from '../../../core/path';
import { isTableFile } from '../../../core/tables';
import type { Guide, Recipe } from '../guide';
import { conversation } from '../history';
import { coverage, gatherSources } from '../read/sources';
import { patternFor, selectFiles } from '../select-files';
import { dictated, quotedIn, without } from '../spans';
import { readConditions } from '../table/plan';
import { toSql } from '../table/query';
import { findSource } from '../table/source';

const LONGEST_FILE = 400;

/** The new file that the message names. A bare name goes into the folder that is named with it. */
function newPath({ mentions }: Guide, inFolder = true): string | undefined {
  const name = mentions.missing.at(-1);
  const folder = inFolder && name && !name.includes('/') ? mentions.folders.at(-1) : undefined;
  return name && joinPath(folder ?? '', name);
}

/** Rows go from table to table by a query, so none is retyped. */
async function saveRows(guide: Guide, path: string) {
  const source =
    guide.has('sql') && isTableFile(path) ? await findSource(guide, { joins: false }) : undefined;
  if (!source) return undefined;
  const { filters, bounds } = await readConditions(guide, source);
  if (filters.length + bounds.length === 0) return undefined;
  return guide.report([
    await guide.call('sql', {
      query: toSql({ source, filters, bounds, figures: [] }),
      save_to: path,
    }),
  ]);
}

async function compose(guide: Guide, path: string): Promise<string | undefined> {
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
  return cut || invented || !text ? undefined : text;
}

export const create: Recipe = async (guide) => {
  const { request, mentions } = guide;
  const path = newPath(guide, mentions.files.length === 0);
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
  const content = given ?? (await compose(guide, path));
  if (content === undefined) return undefined;
  return guide.report([await guide.call('write_file', { path, content: `${content}\n` })]);
};

export const merge: Recipe = async (guide) => {
  const { request, mentions } = guide;
  const to = newPath(guide, false);
  if (!to) return undefined;
  const { paths } = await selectFiles(guide, without(request, ...mentions.missing), {
    byContent: false,
  });
  if (paths.length < 2 || paths.length === guide.paths.length) return undefined;
  const path = mentions.files.length > 1 ? paths.join('\n') : patternFor(guide, paths);
  return guide.report([await guide.call('merge_files', { path, to })]);
};
