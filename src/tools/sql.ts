import { z } from 'zod';
import { cleanPath, extensionOf } from '../core/path';
import type { Cell, QueryDetails, QueryResult } from '../core/tables';
import { defineTool, type ToolContext } from '../core/tool';
import { counted, excerpt } from '../core/wording';
import { aliasesOf } from './files/aliases';

const ROWS_ON_SCREEN = 200;
const LONGEST_CELL = 2000;

const clipped = (cell: Cell) =>
  typeof cell === 'string' && cell.length > LONGEST_CELL ? excerpt(cell, LONGEST_CELL) : cell;

function asText({ columns, rows, total, unmatched }: QueryResult): string {
  if (total === 0 || (unmatched && rows.flat().every((cell) => cell === null)))
    return '(No rows match.)';
  const line = (cells: Cell[]) =>
    cells.map((cell) => String(clipped(cell) ?? '').replace(/\n/g, ' ')).join(' | ');
  const lines = [columns, ...rows].map((cells) => line(cells) || '(empty)');
  if (total > rows.length) {
    lines.unshift(
      `(The first ${rows.length} of ${counted(total, 'row')}. Narrow the query, or use save_to.)`,
    );
  } else if (total > 5) lines.unshift(`(${counted(total, 'row')})`);
  if (unmatched) lines.push('(No rows match.)');
  return lines.join('\n');
}

function savePath(raw: string): { path: string; format: 'csv' | 'tsv' } {
  const path = cleanPath(raw);
  const extension = extensionOf(path);
  if (path === '' || /[/\\]$/.test(raw))
    throw new Error('save_to needs a file name, such as result.csv.');
  if (extension === '') return { path: `${path}.csv`, format: 'csv' };
  if (extension === 'csv' || extension === 'txt') return { path, format: 'csv' };
  if (extension === 'tsv') return { path, format: 'tsv' };
  throw new Error(`save_to writes CSV. Use ${path.slice(0, -extension.length)}csv.`);
}

async function save(path: string, text: string, { files, change }: ToolContext) {
  const kind = (await files.stat(path)) ? 'overwrite' : 'create';
  await change([{ kind, path, data: new TextEncoder().encode(text) }]);
}

export const sql = defineTool({
  name: 'sql',
  aliases: ['query', 'run_sql', 'sql_query', 'execute_sql', 'sqlite', 'query_table'],
  parameterAliases: {
    ...aliasesOf('query', 'sql statement q'),
    ...aliasesOf('save_to', 'save saveTo save_as output out to'),
  },
  description: 'SQLite on CSVs and sheets (a.csv is table a).',
  example: { query: 'SELECT SUM(height) FROM plants' },
  parameters: z.object({ query: z.string(), save_to: z.string().optional() }),
  effect: { kind: 'read' },
  keyArgument: 'query',
  verb: 'Query',
  async run({ query, save_to }, context) {
    const target = save_to?.trim() ? savePath(save_to.trim()) : undefined;
    const timeoutMs = context.session.agent.definition.limits.shell_seconds * 1000;
    const result = await context.tables.query(query, context.signal, {
      saveAs: target?.format,
      timeoutMs,
    });
    const { columns, total, behind, notes, paths, file, unmatched } = result;
    const shown = (rows: Cell[][]) => rows.slice(0, ROWS_ON_SCREEN).map((row) => row.map(clipped));
    const details: QueryDetails = {
      kind: 'query',
      query,
      columns,
      rows: shown(result.rows),
      total,
      notes,
      paths,
    };
    if (behind) details.behind = { ...behind, rows: shown(behind.rows) };

    let text = asText(result);
    // An empty result is nearly always a mistaken filter, and must not replace anything.
    if (target && total === 0) text = `(No rows match, so ${target.path} was not written.)`;
    else if (target) {
      await save(target.path, file ?? '', context);
      text = `Saved ${counted(total, 'row')} to ${target.path}`;
    }
    const remarks = notes.map((note) => `Note: ${note}`);
    // After a long result they would land on a page that is never read.
    const content = (text.length > 600 ? [...remarks, text] : [text, ...remarks]).join('\n');
    return { content, note: unmatched && !(target && total > 0), details };
  },
});
