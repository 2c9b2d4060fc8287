import { z } from 'zod';
import type { FileInfo } from '../../core/files';
import { cleanPath, extensionOf, folderOf, joinPath, nameOf } from '../../core/path';
import type { ToolContext, ToolResult } from '../../core/tool';
import { some } from '../../core/wording';
import { aliasesOf, pathAliases } from './aliases';
import { describeItems, select } from './select';

export const transferParameters = z.object({ path: z.string(), to: z.string() });

export const transferAliases = {
  ...pathAliases,
  ...aliasesOf('path', 'from source src source_path old_path old_name pattern'),
  ...aliasesOf('to', 'destination dest dst target destination_path new_path new_name'),
};

/** With `*.txt` and `*.md`, what the first star matched takes the place of the second. */
function renamed(path: string, pattern: string, to: string): string {
  const [before = '', after, ...rest] = nameOf(pattern).split('*');
  if (
    after === undefined ||
    rest.length ||
    /[?{[]/.test(before + after) ||
    !/^[^*]*\*[^*/]*$/.test(to)
  ) {
    throw new Error('To rename by pattern, put one * in each name, as in path="*.txt" to="*.md".');
  }
  const name = nameOf(path);
  const target = to.replace('*', () => name.slice(before.length, name.length - after.length));
  return to.includes('/') ? target : joinPath(folderOf(path), target);
}

/** A new name with no extension, given for a file that has one, is meant as a folder. */
function meansFolder(to: string, items: FileInfo[], glob: boolean): boolean {
  const hasExtension = /^[a-z]\w{0,7}$|^7z$/.test(extensionOf(to));
  if (items.length > 1 && hasExtension) {
    throw new Error(`${items.length} files match, so "to" must be a folder. End it with a slash.`);
  }
  if (hasExtension || nameOf(to).startsWith('.')) return items.length > 1;
  return glob || items.some(({ path, kind }) => kind === 'file' && extensionOf(path) !== '');
}

export async function transfer(
  kind: 'move' | 'copy',
  args: z.infer<typeof transferParameters>,
  { files, change }: ToolContext,
): Promise<ToolResult> {
  const to = cleanPath(args.to);
  const { items, glob, remark } = await select(
    args.path,
    files,
    ({ path }) => !`${to}/`.startsWith(`${path}/`),
  );
  const there = await files.stat(to);
  const byPattern = glob && !there && to.includes('*');
  const onItself = !glob && items[0]?.path === to;
  // A slash after a folder's new name is only how folders are written.
  const slashed = /[/\\]$/.test(args.to) && (glob || items[0]?.kind === 'file');
  const into =
    !byPattern &&
    !onItself &&
    (!to || slashed || (there ? there.kind === 'folder' : meansFolder(to, items, glob)));
  const targetOf = (path: string) =>
    byPattern ? renamed(path, cleanPath(args.path), to) : into ? joinPath(to, nameOf(path)) : to;

  const moving = items.filter(({ path }) => path !== targetOf(path) || (kind === 'copy' && !glob));
  if (!moving.length)
    return { content: `(${args.path} is already there; nothing changed)`, note: true };
  const operations = moving.map(({ path }) => ({ kind, path, to: targetOf(path) }));
  const sources = new Map<string, string>();
  for (const { path, to: target } of operations) {
    const rival = sources.get(target);
    if (rival)
      throw new Error(`${rival} and ${path} would both become ${target}. Rename one first.`);
    sources.set(target, path);
  }
  const clashes = (await files.list()).map(({ path }) => path).filter((path) => sources.has(path));
  if (clashes.length) {
    const verb = clashes.length > 1 ? 'exist' : 'exists';
    throw new Error(
      `${some(clashes, 3)} already ${verb}, so nothing changed. Use another name in "to".`,
    );
  }

  const what = await describeItems(moving, files);
  await change(operations);
  const where = into && operations.length > 1 ? `${to || '.'}/` : some([...sources.keys()], 3);
  return { content: `${kind === 'move' ? 'Moved' : 'Copied'} ${what} to ${where}${remark}` };
}
