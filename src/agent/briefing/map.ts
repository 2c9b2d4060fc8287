import type { FileInfo } from '../../core/files';
import { extensionOf, folderOf, nameOf } from '../../core/path';
import { tally } from '../../core/sum';
import { counted } from '../../core/wording';

const [MOST_FOLDERS, MOST_NAMES, EXAMPLES] = [14, 8, 3];

function describe(paths: string[]): string {
  if (paths.length <= MOST_NAMES) return paths.map(nameOf).join(', ');
  const kinds = tally(paths.map(extensionOf));
  const commonest = [...kinds].sort(([, a], [, b]) => b - a).slice(0, 4);
  const counts = commonest.map(([kind, count]) => `${count} ${kind ? `.${kind}` : 'other'}`);
  return `${counts.join(', ')}, such as ${paths.slice(0, EXAMPLES).map(nameOf).join(', ')}`;
}

/** A line for each folder, with counts. The `first` folders lead, then the shallowest. */
export function workspaceMap(entries: readonly FileInfo[], first: string[]): string {
  const folders = new Map<string, string[]>();
  const files = entries.filter(({ kind }) => kind === 'file');
  for (const { path } of files) {
    const inside = folders.get(folderOf(path)) ?? [];
    folders.set(folderOf(path), inside);
    inside.push(path);
  }
  const rank = (folder: string) =>
    first.includes(folder) ? -1 : folder ? folder.split('/').length : 0;
  const lines = [...folders]
    .sort(([a], [b]) => rank(a) - rank(b))
    .slice(0, MOST_FOLDERS)
    .map(([folder, paths]) =>
      folder
        ? `${folder}/ (${counted(paths.length, 'file')}): ${describe(paths)}`
        : describe(paths),
    );
  if (folders.size > MOST_FOLDERS)
    lines.push(`and ${counted(folders.size - MOST_FOLDERS, 'more folder')}`);
  return [`The workspace has ${counted(files.length, 'file')}:`, ...lines].join('\n');
}
