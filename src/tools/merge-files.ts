import { cleanPath, isWithin } from '../core/path';
import { defineTool } from '../core/tool';
import { counted, some } from '../core/wording';
import { checkWritable, isPackedDocument } from '../formats/file-kind';
import { select } from './files/select';
import { transferAliases, transferParameters } from './files/transfer';

const { compare } = new Intl.Collator('en', { numeric: true });

export const mergeFiles = defineTool({
  name: 'merge_files',
  aliases: ['merge', 'concat', 'concatenate', 'join_files', 'combine_files'],
  parameterAliases: { ...transferAliases, paths: 'path', output: 'to' },
  description: 'Join text files into a new one.',
  example: { path: 'diary/*.md', to: 'diary.md' },
  parameters: transferParameters,
  effect: { kind: 'write', reversible: true },
  pathArgument: 'path',
  keyArgument: 'path',
  verb: 'Merge',
  async run({ path, to: raw }, { files, documents, change }) {
    const to = cleanPath(raw);
    const [{ lineEnding }, { decodeText }] = await Promise.all([
      import('../formats/text-edit'),
      import('../formats/text'),
    ]);
    checkWritable(to);
    const { items, remark } = await select(path, files);
    const all = (await files.list()).filter(({ kind }) => kind === 'file').map((file) => file.path);
    // Files that were named one by one keep that order.
    const ordered = /[*?]/.test(path) ? items.toSorted((a, b) => compare(a.path, b.path)) : items;
    const paths = ordered.flatMap((item) =>
      item.kind === 'file'
        ? item.path
        : all.filter((file) => isWithin(file, item.path)).sort(compare),
    );
    if (paths.length < 2) {
      throw new Error(
        `${path} is ${counted(paths.length, 'file')}. Give a folder, a glob, or {a.txt,b.txt}.`,
      );
    }

    const texts: string[] = [];
    for (const file of paths) {
      texts.push(
        isPackedDocument(file)
          ? (await documents.text(file)).text
          : decodeText(await files.read(file), file),
      );
    }
    // Tables with one and the same header become one table.
    const header = /^.*\r?\n/.exec(texts[0] ?? '')?.[0] ?? '';
    const tables =
      /\.[ct]sv$/i.test(to) &&
      header &&
      texts.every((text) => /^.*/.exec(text)?.[0] === header.replace(/\r?\n/, ''));
    const joined = texts
      .map((text, index) => (tables && index ? text.replace(/^.*\r?\n?/, '') : text))
      .map((text) => (!text || /[\r\n]$/.test(text) ? text : text + lineEnding(text)))
      .join('');
    await change([{ kind: 'create', path: to, data: new TextEncoder().encode(joined) }]);
    const how = tables ? ', with the header once' : '';
    return {
      content: `Joined ${counted(paths.length, 'file')} (${some(paths)}) into ${to}${how}${remark}`,
    };
  },
});
