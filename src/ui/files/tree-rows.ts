import type { FileInfo } from '../../core/files';
import { folderOf, nameOf } from '../../core/path';

export interface Row {
  info: FileInfo;
  label: string;
  level: number;
  /** Undefined for a file. */
  expanded?: boolean;
  /** Its place among its siblings, from 1, and how many they are. */
  place: number;
  siblings: number;
}

export function groupByFolder(entries: readonly FileInfo[]): Map<string, FileInfo[]> {
  const groups = new Map<string, FileInfo[]>();
  for (const entry of entries) {
    const folder = folderOf(entry.path);
    const group = groups.get(folder);
    if (group) group.push(entry);
    else groups.set(folder, [entry]);
  }
  return groups;
}

let collator: Intl.Collator | undefined;
const collate = (a: string, b: string) =>
  (collator ??= new Intl.Collator(undefined, { numeric: true })).compare(a, b);
/** Beyond this, sorting as people do would stall the page, so the stored order stands. */
const COLLATED = 3000;

function ordered(group: FileInfo[]): FileInfo[] {
  const all = group.length > COLLATED ? group : group.toSorted((a, b) => collate(a.path, b.path));
  return all
    .filter(({ kind }) => kind === 'folder')
    .concat(all.filter(({ kind }) => kind === 'file'));
}

export function treeRows(
  groups: Map<string, FileInfo[]>,
  isOpen: (folder: string) => boolean,
): Row[] {
  const rows: Row[] = [];
  function add(folder: string, level: number) {
    const group = ordered(groups.get(folder) ?? []);
    group.forEach((info, index) => {
      const expanded = info.kind === 'folder' ? isOpen(info.path) : undefined;
      rows.push({
        info,
        label: nameOf(info.path),
        level,
        expanded,
        place: index + 1,
        siblings: group.length,
      });
      if (expanded) add(info.path, level + 1);
    });
  }
  add('', 1);
  return rows;
}

export function matchingRows(entries: readonly FileInfo[], filter: string): Row[] {
  const words = filter.normalize('NFC').toLowerCase().split(/\s+/);
  return entries
    .filter(
      ({ kind, path }) =>
        kind === 'file' && words.every((word) => path.toLowerCase().includes(word)),
    )
    .map((info, index, all) => ({
      info,
      label: info.path,
      level: 1,
      place: index + 1,
      siblings: all.length,
    }));
}
