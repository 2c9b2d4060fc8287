import { z } from 'zod';
import { sum } from '../core/sum';
import { defineTool } from '../core/tool';
import { counted, excerpt, some } from '../core/wording';
import type { Replaced } from '../core/workspace';
import { isBinary, isPackedDocument } from '../formats/file-kind';
import { aliasesOf, pathAliases } from './files/aliases';
import { select } from './files/select';

const FILES_AT_ONCE = 200;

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
    { files, documents, change, progress, signal },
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

    const passedOver = items.map(({ path }) => path).filter(isPackedDocument);
    const editable = items.filter(
      ({ path }) => !glob || !(isPackedDocument(path) || isBinary(path)),
    );
    const wanted = {
      old: old_string,
      text: new_string,
      all: replace_all,
      wholeWords: whole_words,
      among: glob,
    };
    const edits: Replaced[] = [];
    for (let done = 0; done < editable.length; done += FILES_AT_ONCE) {
      signal.throwIfAborted();
      if (glob) progress(done, editable.length, 'Editing files');
      const batch = editable.slice(done, done + FILES_AT_ONCE);
      for (const outcome of await documents.replaced(batch, wanted)) {
        const { path, count, lines, update } = outcome;
        if (count === 0 && !glob) {
          throw new Error(
            `old_string is not in ${path}. ${lines ? `Copy it exactly from the nearest text, ${lines}` : 'Read the file and copy the text exactly.'}`,
          );
        }
        if (count > 1 && !replace_all) {
          throw new Error(
            `old_string is in ${path} ${count} times. Add nearby text to pick one, or set replace_all=true. See ${lines}`,
          );
        }
        if (update) edits.push(outcome);
      }
    }

    const paths = edits.map(({ path }) => path);
    const total = sum(edits, ({ count }) => count);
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
    await change(edits.flatMap(({ update }) => update ?? []));
    const where =
      paths.length > 1 ? `${counted(paths.length, 'file')} (${some(paths)})` : paths.join();
    const content =
      total === 1
        ? `Edited ${where}, now ${edits[0]?.lines}`
        : `Replaced ${counted(total, 'match', 'matches')} in ${where}`;
    return { content: content + remark + left };
  },
});
