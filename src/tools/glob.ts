import { z } from 'zod';
import { cleanPath, folderOf, joinPath, nameOf } from '../core/path';
import { defineTool } from '../core/tool';
import { counted } from '../core/wording';
import { isGlob } from '../formats/glob';
import { nearestPaths } from '../formats/missing-path';
import { fold } from '../formats/nearest';
import { aliasesOf } from './files/aliases';
import { matching } from './files/select';

export const glob = defineTool({
  name: 'glob',
  aliases: ['find', 'find_files', 'find_file', 'file_search'],
  parameterAliases: aliasesOf('pattern', 'glob query name glob_pattern file_pattern'),
  description: 'Find and count files by name.',
  example: { pattern: '**/*.png' },
  parameters: z.object({ pattern: z.string().min(1) }),
  effect: { kind: 'read' },
  keyArgument: 'pattern',
  verb: 'Find',
  async run({ pattern: raw }, { files, session }) {
    const pattern = cleanPath(raw) || '**';
    const entries = await files.list();
    const all = entries.filter(({ kind }) => kind === 'file');
    // A pattern with no folder looks in every folder, and a bare word is a part of a name.
    const found =
      /[/[]/.test(pattern) || isGlob(pattern)
        ? matching(raw.includes('/') ? pattern : `**/${pattern}`, all)
        : [];
    const paths = (
      found.length || isGlob(pattern)
        ? found
        : all.filter(({ path }) => fold(path).includes(fold(pattern)))
    ).map(({ path }) => path);

    if (!paths.length) {
      const deep = joinPath(folderOf(pattern), `**/${nameOf(pattern)}`);
      const deeper = matching(deep, all).length;
      const near = nearestPaths(pattern.replace(/[*?]/g, ''), entries);
      const hint = deeper
        ? `; ${deep} matches ${deeper}`
        : near.length
          ? `; nearest: ${near.join(', ')}`
          : '';
      return { content: `(no files match ${raw}${hint})`, note: true };
    }
    const cap = session.agent.definition.list_caps.glob;
    const lines = paths.slice(0, cap);
    const next = paths[cap];
    if (next) {
      const narrower = joinPath(folderOf(next), `${nameOf(next).replace(/.?\.[^.]*$/u, '')}*`);
      lines.push(
        `[First ${cap} of ${paths.length}. Narrow it: glob pattern=${JSON.stringify(narrower)}]`,
      );
    }
    return {
      content: `${counted(paths.length, 'file matches', 'files match')} ${raw}\n${lines.join('\n')}`,
    };
  },
});
