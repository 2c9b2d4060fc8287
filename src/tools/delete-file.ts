import { z } from 'zod';
import { defineTool } from '../core/tool';
import { aliasesOf, pathAliases } from './files/aliases';
import { describeItems, select } from './files/select';

export const deleteFile = defineTool({
  name: 'delete_file',
  aliases: ['rm', 'delete', 'remove', 'remove_file', 'file_delete', 'delete_files', 'rmdir'],
  parameterAliases: { ...pathAliases, ...aliasesOf('path', 'pattern target') },
  description: 'Delete a file, folder or glob.',
  example: { path: 'scrap.txt' },
  parameters: z.object({ path: z.string() }),
  effect: { kind: 'write', reversible: true },
  pathArgument: 'path',
  keyArgument: 'path',
  verb: 'Delete',
  async run({ path }, { files, change }) {
    const { items, remark } = await select(path, files);
    const what = await describeItems(items, files);
    await change(items.map((item) => ({ kind: 'delete', path: item.path })));
    return { content: `Deleted ${what}${remark}` };
  },
});
