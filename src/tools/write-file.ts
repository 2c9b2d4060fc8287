import { z } from 'zod';
import { cleanPath, stemOf } from '../core/path';
import { defineTool } from '../core/tool';
import { counted } from '../core/wording';
import { checkWritable } from '../formats/file-kind';
import { fold } from '../formats/nearest';
import { aliasesOf, pathAliases } from './files/aliases';

const linesIn = (text: string) =>
  counted(text ? text.replace(/\n$/, '').split('\n').length : 0, 'line');

export const writeFile = defineTool({
  name: 'write_file',
  aliases: ['write', 'create_file', 'file_write', 'save_file', 'create'],
  parameterAliases: {
    ...pathAliases,
    ...aliasesOf('content', 'text contents data body file_text'),
  },
  description: 'Create a file, or append to one.',
  example: { path: 'plants.txt', content: 'Basil', mode: 'append' },
  parameters: z.object({
    path: z.string(),
    content: z.string(),
    mode: z.enum(['create', 'overwrite', 'append']).optional(),
  }),
  effect: { kind: 'write', reversible: true },
  pathArgument: 'path',
  keyArgument: 'path',
  verb: 'Write',
  async run({ path: raw, content, mode = 'create' }, { files, documents, change }) {
    const path = cleanPath(raw);
    const there = await files.stat(path);
    const slashed = /[/\\]$/.test(raw);
    if (slashed && !content) {
      await change([{ kind: 'mkdir', path }]);
      return { content: `${there ? 'There already is a' : 'Created the'} folder ${path}/` };
    }
    if (slashed || there?.kind === 'folder') {
      throw new Error(`${raw} is a folder. Add a file name, as in ${path}/notes.txt`);
    }
    checkWritable(path);

    if (!there) {
      const stem = (other: string) => fold(stemOf(other));
      const like =
        mode !== 'create' &&
        (await files.list()).find(
          (entry) => entry.kind === 'file' && stem(entry.path) === stem(path),
        );
      if (like)
        throw new Error(
          `${path} does not exist. Use ${like.path}, or mode="create" for a new file.`,
        );
      await change([{ kind: 'create', path, data: new TextEncoder().encode(content) }]);
      return { content: `Created ${path} (${linesIn(content)})` };
    }

    const edit = await documents.rewritten(path, content, mode);
    if (edit.outcome === 'same')
      return { content: `(${path} already has that content; nothing changed)`, note: true };
    if (edit.outcome === 'taken') {
      throw new Error(
        `${path} already exists. Use mode="append" to add to it, edit_file to change a part, or mode="overwrite".`,
      );
    }
    const { data } = edit;
    if (edit.outcome === 'replaced') {
      await change([{ kind: 'overwrite', path, data }]);
      return { content: `Overwrote ${path} (${linesIn(content)})` };
    }
    await change([{ kind: 'update', path, data, version: there.version }]);
    return { content: `Added ${linesIn(content.replace(/^\s*\n/, ''))} to the end of ${path}` };
  },
});
