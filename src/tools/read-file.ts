import { z } from 'zod';
import { pacer } from '../core/pace';
import { cleanPath } from '../core/path';
import { defineTool } from '../core/tool';
import { some } from '../core/wording';
import { formatOf } from '../formats/file-kind';
import { isGlob } from '../formats/glob';
import { aliasesOf, pathAliases } from './files/aliases';
import { select } from './files/select';

const SOURCE = '#source';

export const readFile = defineTool({
  name: 'read_file',
  aliases: ['read', 'cat', 'view', 'open', 'open_file', 'file_read', 'view_file', 'read_text_file'],
  parameterAliases: {
    ...pathAliases,
    ...aliasesOf('offset', 'start start_line line'),
    ...aliasesOf('limit', 'lines max_lines'),
  },
  description: 'Read any file.',
  example: { path: 'notes/trip.md' },
  parameters: z.object({
    path: z.string(),
    offset: z.int().min(0).optional(),
    limit: z.int().min(0).optional(),
    column: z.int().min(1).optional(),
  }),
  effect: { kind: 'read' },
  pathArgument: 'path',
  keyArgument: 'path',
  verb: 'Read',
  async run({ path: raw, offset, limit, column }, { saved, page, files, documents }) {
    // Models that count from 0 mean the start.
    const range = { offset: offset || 1, limit, column };
    const show = async (path: string, text: string) => ({
      content: await page({ path, text, ...range }),
      note: text === '',
    });
    const earlier = saved(raw);
    if (earlier !== undefined) return show(raw, earlier);

    let path = cleanPath(raw);
    const html = path.slice(0, -SOURCE.length);
    if (path.endsWith(SOURCE) && formatOf(html) === 'html') {
      const { decodeText } = await import('../formats/text');
      return show(path, decodeText(await files.read(html), html));
    }
    if (isGlob(path)) {
      const paths = (await select(path, files)).items.map((item) => item.path);
      if (paths.length > 1)
        throw new Error(`Read one file at a time, or use grep. ${path} matches ${some(paths)}`);
      path = paths.join();
    }
    const giveWay = pacer();
    const { text, format, guessed } = await documents.text(path);
    await giveWay();
    const result = await show(path, text);
    const remark = guessed
      ? `[Read as ${guessed}, a guess. If letters look wrong, save it as UTF-8.]`
      : format === 'html' && `[The markup is at ${path}${SOURCE}]`;
    // A full page has no room for it, and must end with the call that continues.
    if (!remark || limit === 0 || /\n\[More: .*$/.test(result.content)) return result;
    return { ...result, content: `${result.content.replace(/\r?\n$/, '')}\n${remark}` };
  },
});
