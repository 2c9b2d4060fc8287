import { z } from 'zod';
import { cleanPath } from '../core/path';
import { sum } from '../core/sum';
import { defineTool } from '../core/tool';
import { counted, some } from '../core/wording';
import { isBinary } from '../formats/file-kind';
import { isGlob } from '../formats/glob';
import { aliasesOf, pathAliases } from './files/aliases';
import { grepLeniently } from './files/grep-ways';
import { cite, type GrepQuery } from '../core/workspace';

export const grep = defineTool({
  name: 'grep',
  aliases: ['rg', 'grep_search', 'search_files', 'find_text', 'find_in_files', 'search_text'],
  parameterAliases: {
    ...pathAliases,
    ...aliasesOf('pattern', 'query regex text search string'),
    ...aliasesOf('include', 'glob file_pattern files'),
  },
  description: 'Find and count lines by regex.',
  example: { pattern: 'overdue' },
  parameters: z.object({
    pattern: z.string().min(1),
    path: z.string().optional(),
    include: z.string().optional(),
  }),
  effect: { kind: 'read' },
  pathArgument: 'path',
  keyArgument: 'pattern',
  verb: 'Grep',
  async run({ pattern, path = '', include }, { documents, files, saved, session }) {
    const limit = session.agent.definition.list_caps.grep;
    const earlier = saved(path);
    const asGlob = earlier === undefined && isGlob(path) && !(await files.stat(path));
    // "md" and ".md" both mean files of that kind.
    const kinds = include?.replace(/^\.?(\w{1,5})$/, '*.$1');
    const scope = asGlob ? { include: cleanPath(path) } : { path, include: kinds };
    const result = await grepLeniently(pattern, async (way) => {
      const query: GrepQuery = { pattern, limit, ...scope, ...way };
      if (earlier === undefined) return documents.grep(query);
      const scan = (await import('../formats/line-scan')).lineScanner(query);
      scan.add(path, { text: earlier, format: 'text' });
      return scan.result;
    });

    const [only] = result.skipped;
    if (only && earlier === undefined && only.path === cleanPath(path))
      throw new Error(only.reason);
    const unread = result.skipped
      .map((file) => file.path)
      .sort((a, b) => Number(isBinary(a)) - Number(isBinary(b)));
    const skipped = unread.length ? `\n(no text to search in ${some(unread, 3)})` : '';
    if (!result.files.length) {
      const where = [path, include].filter(Boolean).join(', ');
      return {
        content: `(no matches for ${pattern}${where && ` in ${where}`})${skipped}`,
        note: true,
      };
    }

    const total = sum(result.files, ({ lines }) => lines);
    const header = `${counted(total, 'matching line')} in ${counted(result.files.length, 'file')}${result.remark}`;
    const lines = result.lines.map((found) => `${cite(found)}: ${found.text}`);
    const last = result.lines.at(-1);
    if (last && total > lines.length) {
      const rest = result.files.slice(
        result.files.findIndex((file) => file.path === last.path) + 1,
      );
      const others = rest.length
        ? ` Also in ${some(rest.map((file) => `${file.path} (${file.lines})`))}.`
        : '';
      const next = rest[0]
        ? `grep pattern=${JSON.stringify(pattern)} path=${JSON.stringify(rest[0].path)}`
        : `read_file path=${JSON.stringify(last.path)} offset=${last.line + 1}`;
      lines.push(`[First ${lines.length} of ${total}.${others} More: ${next}]`);
    }
    return { content: `${header}${skipped}\n${lines.join('\n')}` };
  },
});
