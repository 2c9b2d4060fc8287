import { z } from 'zod';
import { freshContext } from '../context/fresh';
import { messageOf } from '../core/failure';
import { cleanPath, extensionOf } from '../core/path';
import { defineTool, type ToolContext } from '../core/tool';
import { unlessAborted } from '../core/unless-aborted';
import { counted, some } from '../core/wording';
import { aliasesOf } from './files/aliases';
import { isInsideAny, select } from './files/select';
import { askFile } from './long-work/ask-file';
import { hire } from './long-work/delegation';

const MOST_FILES = 2000;
const MOST_QUESTIONS = 6;
/** This many failures of the model in a row mean that the rest would fail too. */
const MOST_FAILURES = 3;

async function filesOf(pattern: string, { files }: ToolContext) {
  const all = (await files.list()).filter(({ kind }) => kind === 'file').map(({ path }) => path);
  const { items, remark = '' } = cleanPath(pattern) ? await select(pattern, files) : {};
  const named = new Set(items?.map(({ path }) => path));
  const paths = items ? all.filter((path) => named.has(path) || isInsideAny(path, named)) : all;
  if (paths.length === 0) throw new Error(`There are no files in ${pattern}.`);
  if (paths.length <= MOST_FILES) return { paths, remark: remark.trim() };
  throw new Error(
    `${pattern} matches ${counted(paths.length, 'file')}, and the limit is ${counted(MOST_FILES, 'file')}. Narrow it.`,
  );
}

/** Found out before the work, not after it. */
async function checkTarget(path: string, { files }: ToolContext): Promise<void> {
  if (extensionOf(path) !== 'csv') throw new Error('save_to must end in .csv.');
  if (await files.stat(path)) throw new Error(`${path} exists. Give save_to a new name.`);
}

const cell = (text: string) => text.replace(/\s+/g, ' ').replace(/[\\|*`[<]|(?<!\w)_/g, '\\$&');
const markdownRow = (cells: string[]) => `| ${cells.map(cell).join(' | ')} |`;

export const forEach = defineTool({
  name: 'for_each',
  aliases: ['foreach', 'each_file', 'map_files'],
  parameterAliases: {
    ...aliasesOf('pattern', 'path glob files folder'),
    ...aliasesOf('task', 'question prompt query'),
    ...aliasesOf('save_to', 'output save'),
  },
  description: 'Ask one thing of many files; get a table.',
  example: { pattern: 'letters/*', task: 'Who wrote it?' },
  parameters: z.object({
    pattern: z.string(),
    task: z.string().trim().min(1).max(600),
    save_to: z.string().optional(),
    agent: z.string().optional(),
  }),
  effect: { kind: 'read', reach: 'Reads the files; save_to adds one CSV file' },
  keyArgument: 'pattern',
  verb: 'Go through',
  async run({ pattern, task, save_to, agent }, context) {
    const { session, signal, progress } = context;
    const { paths, remark } = await filesOf(pattern, context);
    const target = save_to && cleanPath(save_to);
    if (target) await checkTarget(target, context);
    const questions = (agent ? [task] : task.split('|')).map((it) => it.trim()).filter(Boolean);
    if (questions.length === 0 || questions.length > MOST_QUESTIONS) {
      throw new Error(`Ask from 1 to ${MOST_QUESTIONS} questions, with | between them.`);
    }
    const fresh = freshContext(session, signal);
    const helper = agent ? await hire(agent, context) : undefined;
    const remarks = { partial: new Set<string>(), unsupported: new Set<string>() };

    async function answer(path: string, question: string): Promise<string> {
      if (helper) {
        const { reason, answer } = await helper(
          `${question}\n\nDo this for the file ${path} only.`,
        );
        signal.throwIfAborted();
        if (reason === 'answered') return answer;
        throw new Error(answer || reason.replaceAll('_', ' '));
      }
      const { text, partial, unsupported } = await askFile(path, question, fresh, context);
      if (partial) remarks.partial.add(path);
      if (unsupported) remarks.unsupported.add(path);
      return text;
    }

    const rows: string[][] = [];
    let failures = 0;
    async function work() {
      for (const path of paths) {
        if (signal.aborted || failures === MOST_FAILURES) return;
        progress(rows.length, paths.length, path);
        const row = [path];
        try {
          for (const question of questions) row.push(await answer(path, question));
          failures = 0;
        } catch (error) {
          if (signal.aborted) return;
          while (row.length <= questions.length) row.push(`(failed: ${messageOf(error)})`);
          const readable = await context.documents.text(path).then(Boolean, () => false);
          if (readable) failures++;
        }
        rows.push(row);
      }
    }
    // On Stop the rows so far are handed in at once, without waiting for the model.
    await unlessAborted(work(), signal).catch((error: unknown) => {
      if (!signal.aborted) throw error;
    });

    const table = [['file', ...questions], ...rows];
    const finished = rows.length === paths.length;
    const lines = [
      finished
        ? `Went through ${counted(paths.length, 'file')}.`
        : `${signal.aborted ? 'Stopped' : 'Gave up'} after ${rows.length} of ${counted(paths.length, 'file')}.`,
    ];
    if (remark) lines.push(remark);
    if (target && finished) {
      const { writeCsv } = await import('../formats/csv');
      const data = new TextEncoder().encode(writeCsv(table));
      lines.push(
        await context.change([{ kind: 'create', path: target, data }]).then(
          () => `Saved the table as ${target}.`,
          (error: unknown) => `The table was not saved: ${messageOf(error)}`,
        ),
      );
    } else if (target) lines.push('The table was not saved.');
    if (remarks.partial.size > 0) {
      lines.push(`Only the best passages were read of ${some([...remarks.partial])}.`);
    }
    if (remarks.unsupported.size > 0) {
      lines.push(
        `Check ${some([...remarks.unsupported], 20)}: the answer has a figure that the file lacks.`,
      );
    }
    const [header = '', ...body] = table.map(markdownRow);
    const rule = `|${' --- |'.repeat(questions.length + 1)}`;
    return {
      content: [lines.join(' '), '', header, rule, ...body].join('\n'),
      details: { kind: 'job', usage: fresh.usage },
    };
  },
});
