import { z } from 'zod';
import { fileLimits } from '../core/limits';
import { cleanPath, isWithin } from '../core/path';
import { defineTool } from '../core/tool';
import { some } from '../core/wording';
import { isBinary } from '../formats/file-kind';
import { aliasesOf, pathAliases } from './files/aliases';
import { cite } from '../core/workspace';

/** One passage for each such share of the window keeps a result within one page. */
const TOKENS_PER_PASSAGE = 1024;

export const search = defineTool({
  name: 'search',
  aliases: ['search_documents', 'search_docs', 'semantic_search', 'lookup', 'retrieve'],
  parameterAliases: { ...pathAliases, ...aliasesOf('query', 'q text question keywords pattern') },
  description: 'Find passages on a topic.',
  example: { query: 'opening hours' },
  parameters: z.object({ query: z.string().min(1), path: z.string().optional() }),
  effect: { kind: 'read' },
  pathArgument: 'path',
  keyArgument: 'query',
  verb: 'Search',
  async run({ query, path: raw = '' }, { documents, files, session }) {
    const path = cleanPath(raw);
    const limit = Math.min(10, Math.floor(session.model.window / TOKENS_PER_PASSAGE));
    const passages = await documents.search(query, { path, limit });
    // A scan or a locked file is named as such, not passed off as having no match.
    if (!passages.length && (await files.stat(path))?.kind === 'file') await documents.text(path);
    const large = (await files.list())
      .filter(
        (file) =>
          file.size > fileLimits.indexedBytes &&
          file.path !== path &&
          isWithin(file.path, path) &&
          !isBinary(file.path),
      )
      .map((file) => file.path);
    const remark = large.length
      ? `\n(too large to search unless path names it: ${some(large, 3)})`
      : '';
    if (!passages.length) {
      return { content: `(no passages match ${query}; try other words)${remark}`, note: true };
    }
    return {
      content: passages.map((found) => `[${cite(found)}]\n${found.text}`).join('\n\n') + remark,
    };
  },
});
