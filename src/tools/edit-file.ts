import { z } from 'zod';
import type { Operation } from '../core/files';
import { pacer } from '../core/pace';
import { defineTool } from '../core/tool';
import { counted, excerpt } from '../core/wording';
import { isBinary, isPackedDocument } from '../formats/file-kind';
import { aliasesOf, pathAliases } from './files/aliases';
import { select, some } from './files/select';

export const editFile = defineTool({
  name: 'edit_file',
  aliases: ['edit', 'replace', 'str_replace', 'file_edit', 'replace_in_file', 'replace_text'],
  parameterAliases: {
    ...pathAliases,
    ...aliasesOf('old_string', 'old old_str old_text oldText oldString find search'),
    ...aliasesOf('new_string', 'new new_str new_text newText newString replace replacement'),
    ...aliasesOf('replace_all', 'all replaceAll global'),
  },
  description: 'Replace exact text in a file or glob.',
  example: { path: 'plan.md', old_string: 'on Monday', new_string: 'on Friday' },
  parameters: z.object({
    path: z.string(),
    old_string: z.string(),
    new_string: z.string(),
    replace_all: z.boolean().optional(),
    whole_words: z.boolean().optional(),
  }),
  effect: { kind: 'write', reversible: true },
  pathArgument: 'path',
  keyArgument: 'path',
  verb: 'Edit',
  async run(
    { path: pattern, old_string, new_string, replace_all, whole_words },
    { files, change, progress, signal },
  ) {
    const { items, glob, remark } = await select(pattern, files, ({ kind }) => kind === 'file');
    if (!glob && items[0]?.kind === 'folder') {
      throw new Error(
        `${pattern} is a folder. Name a file, or use path="${items[0].path}/**" with replace_all=true.`,
      );
    }
    if (!old_string)
      throw new Error('old_string is empty. To add text, use write_file with mode="append".');
    if (old_string === new_string)
      throw new Error('old_string and new_string are the same. Put the new text in new_string.');
    const [
      { openForEdit, saveEdit },
      { readTextFile },
      { findMatches, lineAt, nearestLines, replaceAll },
    ] = await Promise.all([
      import('../formats/text-edit'),
      import('../formats/text'),
      import('./files/replace'),
    ]);

    const giveWay = pacer();
    const find = (text: string) => findMatches(text, old_string, whole_words, giveWay);
    const operations: Operation[] = [];
    const passedOver: string[] = [];
    let [total, shown] = [0, ''];
    for (const [done, { path, version }] of items.entries()) {
      signal.throwIfAborted();
      if (glob && done % 50 === 0) progress(done, items.length, 'Editing files');
      if (glob && isPackedDocument(path)) passedOver.push(path);
      if (glob && (isPackedDocument(path) || isBinary(path))) continue;
      const bytes = await files.read(path);
      await giveWay();
      if (glob && !(await find(readTextFile(bytes)?.text ?? '')).starts.length) continue;

      const file = openForEdit(path, bytes);
      await giveWay();
      const matches = await find(file.text);
      const starts = matches.starts.slice(0, 4);
      if (starts[0] === undefined) {
        const near = nearestLines(file.text, old_string);
        throw new Error(
          `old_string is not in ${path}. ${near ? `Copy it exactly from the nearest text, ${near}` : 'Read the file and copy the text exactly.'}`,
        );
      }
      const { text, count } = replaceAll(file.text, matches, new_string);
      await giveWay();
      if (!replace_all && starts.length > 1) {
        const places = new Set(starts.map((at) => lineAt(file.text, at)));
        throw new Error(
          `old_string is in ${path} ${Math.max(count, starts.length)} times. Add nearby text to pick one, or set replace_all=true. See ${[...places].join('; ')}`,
        );
      }
      if (text === file.text) continue;
      operations.push({ kind: 'update', path, version, data: await saveEdit(path, file, text) });
      await giveWay();
      total += count;
      if (total === 1) shown = lineAt(text, starts[0]);
    }

    const paths = operations.map(({ path }) => path);
    const left = passedOver.length
      ? `\n(PDF and Office files cannot be edited: ${some(passedOver, 3)})`
      : '';
    if (!total)
      throw new Error(
        `"${excerpt(old_string, 60)}" needs no change, or is not in ${pattern}. Use grep to find it.${remark}${left}`,
      );
    if (!replace_all && total > 1) {
      throw new Error(
        `old_string is in ${counted(total, 'file')} (${some(paths)}). Name one, or set replace_all=true.`,
      );
    }
    await giveWay();
    await change(operations);
    const where =
      paths.length > 1 ? `${counted(paths.length, 'file')} (${some(paths)})` : paths.join();
    const content =
      total === 1
        ? `Edited ${where}, now ${shown}`
        : `Replaced ${counted(total, 'match', 'matches')} in ${where}`;
    return { content: content + remark + left };
  },
});
