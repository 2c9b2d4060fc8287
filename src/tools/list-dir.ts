import { z } from 'zod';
import { cleanPath, folderOf, isWithin, joinPath } from '../core/path';
import { defineTool } from '../core/tool';
import { counted, formatBytes } from '../core/wording';
import { missingPath } from '../formats/missing-path';
import { aliasesOf, pathAliases } from './files/aliases';

export const listDir = defineTool({
  name: 'list_dir',
  aliases: ['ls', 'list', 'list_files', 'list_directory', 'list_folder', 'dir', 'tree'],
  parameterAliases: { ...pathAliases, ...aliasesOf('depth', 'max_depth levels') },
  description: 'List a folder.',
  example: { path: 'notes' },
  parameters: z.object({ path: z.string().optional(), depth: z.int().min(1).optional() }),
  effect: { kind: 'read' },
  pathArgument: 'path',
  keyArgument: 'path',
  verb: 'List',
  async run({ path: raw = '', depth = 1 }, { files, session }) {
    const path = cleanPath(raw);
    const entries = await files.list();
    const folder = await files.stat(path);
    if (folder?.kind === 'file')
      throw new Error(`${path} is a file (${formatBytes(folder.size)}). Use read_file.`);
    if (raw.includes('*') && !folder)
      throw new Error(`${raw} is a pattern. Use glob with pattern="${raw}".`);
    if (path && !folder) throw missingPath(path, entries);

    const inside = entries.filter((entry) => entry.path !== path && isWithin(entry.path, path));
    const name = path ? `${path}/` : 'The workspace';
    if (!inside.length) return { content: `(${name} is empty)`, note: true };
    const counts = new Map<string, number>();
    for (const entry of inside.filter(({ kind }) => kind === 'file')) {
      for (let at = entry.path; at !== path;)
        counts.set((at = folderOf(at)), (counts.get(at) ?? 0) + 1);
    }
    const deepest = (path ? path.split('/').length : 0) + depth;
    const listed = inside.filter((entry) => entry.path.split('/').length <= deepest);
    const folders = listed.filter(({ kind }) => kind === 'folder').length;
    const all = counted(counts.get(path) ?? 0, 'file');
    const header = folders
      ? `${counted(listed.length - folders, 'file')} and ${counted(folders, 'folder')} (${all} in all)`
      : all;

    const cap = session.agent.definition.list_caps.list_dir;
    const lines = listed
      .slice(0, cap)
      .map((entry) =>
        entry.kind === 'folder'
          ? `${entry.path}/ (${counted(counts.get(entry.path) ?? 0, 'file')})`
          : `${entry.path} (${formatBytes(entry.size)})`,
      );
    const next = listed[cap];
    if (next) {
      const start = next.path.slice(
        0,
        Math.max(folderOf(next.path).length + 2, next.path.lastIndexOf('.') - 1),
      );
      const pattern = JSON.stringify(start ? `${start}*` : joinPath(path, '*'));
      lines.push(`[First ${cap} of ${listed.length}. Narrow it: glob pattern=${pattern}]`);
    }
    return { content: `${name}: ${header}\n${lines.join('\n')}` };
  },
});
