import type { FileInfo } from '../../core/files';
import { cleanPath, folderOf, joinPath, nameOf } from '../../core/path';
import type { ToolContext } from '../../core/tool';
import { counted, some } from '../../core/wording';
import { globMatcher, isGlob } from '../../formats/glob';
import { missingPath } from '../../formats/missing-path';

export interface Selection {
  /** What the path names. Nothing here is inside a folder that is also here. */
  items: FileInfo[];
  glob: boolean;
  /** Says so if the glob leaves out like files in subfolders. */
  remark: string;
}

/** People do not think of photo.JPG as another kind of file than photo.jpg. */
export function matching(pattern: string, entries: readonly FileInfo[]): FileInfo[] {
  const matches = globMatcher(pattern, { ignoreCase: true });
  return entries.filter(({ path }) => matches(path));
}

export function isInsideAny(path: string, folders: ReadonlySet<string>): boolean {
  for (let folder = folderOf(path); folder; folder = folderOf(folder)) {
    if (folders.has(folder)) return true;
  }
  return false;
}

/** `{a.txt,b.txt}`, or a path on each line, names exactly those files, in that order. */
function listed(raw: string, entries: readonly FileInfo[]): FileInfo[] | undefined {
  const braced = /^\{(.*)\}$/s.exec(raw.trim())?.[1];
  if (braced === undefined && !raw.trim().includes('\n')) return undefined;
  const parts = braced?.split(',') ?? raw.split('\n').filter((line) => line.trim());
  const known = new Map(entries.map((entry) => [entry.path, entry]));
  const found = new Set<FileInfo>();
  for (let start = 0; start < parts.length;) {
    // A name may itself hold commas.
    const tries = [1, 2, 3, 4, 5].map((count) =>
      cleanPath(
        parts
          .slice(start, start + count)
          .join(',')
          .trim(),
      ),
    );
    const used = tries.findIndex((path) => known.has(path));
    const entry = known.get(tries[used] ?? '');
    if (!entry && /[*?{]/.test(braced ?? '')) return undefined;
    if (!entry) throw missingPath(tries[0] ?? '', entries);
    found.add(entry);
    start += used + 1;
  }
  return [...found];
}

/** What a file, folder or glob stands for. A real name wins over a glob, and `*` stays in one folder. */
export async function select(
  raw: string,
  files: ToolContext['files'],
  wanted: (entry: FileInfo) => boolean = () => true,
): Promise<Selection> {
  const path = cleanPath(raw);
  if (!path) throw new Error('That is the whole workspace. Name a file, a folder or a glob.');
  const exact = await files.stat(path);
  if (exact) return { items: [exact], glob: false, remark: '' };
  const entries = await files.list();
  const named = listed(raw, entries);
  if (named) {
    const paths = new Set(named.map((entry) => entry.path));
    return {
      items: named.filter((entry) => !isInsideAny(entry.path, paths)),
      glob: true,
      remark: '',
    };
  }
  if (!isGlob(path)) throw missingPath(path, entries);

  // `a/**` matches `a` itself, which would move or delete the folder along with what is in it.
  const found = matching(path.replace(/\*\*$/, '**/*'), entries).filter(wanted);
  const paths = new Set(found.map((entry) => entry.path));
  const deep = joinPath(folderOf(path), `**/${nameOf(path)}`);
  const deeper = matching(deep, entries).filter(
    (entry) => wanted(entry) && !paths.has(entry.path) && !isInsideAny(entry.path, paths),
  );
  if (!found.length) {
    const fix = deeper.length
      ? `${deep} matches ${counted(deeper.length, 'file')} in subfolders.`
      : 'Use list_dir to see what there is.';
    throw new Error(`Nothing matches ${path}. ${fix}`);
  }
  return {
    items: found.filter((entry) => !isInsideAny(entry.path, paths)),
    glob: true,
    remark: deeper.length
      ? `\n(${deeper.length} more in subfolders were left; ${deep} matches them.)`
      : '',
  };
}

/** "a.md", "old/ (3 files)" or "12 files (a.md, b.md and 10 more)". */
export async function describeItems(
  items: FileInfo[],
  files: ToolContext['files'],
): Promise<string> {
  const names = items.map(({ path, kind }) => (kind === 'folder' ? `${path}/` : path));
  const folders = new Set(items.filter(({ kind }) => kind === 'folder').map(({ path }) => path));
  const inside = (folders.size ? await files.list() : []).filter(
    ({ path, kind }) => kind === 'file' && isInsideAny(path, folders),
  );
  const count = counted(items.length - folders.size + inside.length, 'file');
  if (items.length > 1) return `${count} (${some(names)})`;
  return folders.size ? `${names[0]} (${count})` : names.join();
}
