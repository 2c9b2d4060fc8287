import { z } from 'zod';
import { budgetFor } from '../context/budget';
import { fits } from '../context/clip';
import { freshContext, wholeSentences } from '../context/fresh';
import { partsOf } from '../context/parts';
import { messageOf } from '../core/failure';
import { cleanPath } from '../core/path';
import { defineTool } from '../core/tool';
import { unlessAborted } from '../core/unless-aborted';
import { counted } from '../core/wording';
import { aliasesOf, pathAliases } from './files/aliases';

const SYSTEM = 'You summarise texts in their own language, keeping names and figures exact.';
/** Small models lose the middle of a longer part, whatever their window. */
const LARGEST_PART = 4000;
/** A part is this many times its notes, so each round of merging shrinks the text as much. */
const SHRINK = 14;

export const summarize = defineTool({
  name: 'summarize',
  aliases: ['summarise', 'summarize_file', 'summary'],
  parameterAliases: { ...pathAliases, ...aliasesOf('focus', 'topic question query instructions') },
  description: 'Summarise a file of any length.',
  example: { path: 'report.pdf' },
  parameters: z.object({ path: z.string(), focus: z.string().max(300).optional() }),
  effect: { kind: 'read' },
  pathArgument: 'path',
  keyArgument: 'path',
  verb: 'Summarise',
  async run({ path, focus }, { session, saved, documents, progress, signal }) {
    const { model, agent } = session;
    const text = saved(path) ?? (await documents.text(cleanPath(path))).text;
    if (!text.trim()) return { content: `(${path} is empty)`, note: true };
    const budget = budgetFor(model.window, agent.definition);
    const wish = focus ? ` Focus on: ${focus}` : '';
    const room = Math.min(LARGEST_PART, budget.message - (await model.count(wish)));
    const context = freshContext(session, signal);
    const write = async (source: string, task: string, maxTokens: number) =>
      wholeSentences(
        await context.ask({ system: SYSTEM, text: `${source}\n\n${task}${wish}`, maxTokens }),
      );

    let notes: string[] = [];
    let covered = 0;
    let summary: string | undefined;
    let failure: string | undefined;
    async function condense(source: string, first: boolean): Promise<string> {
      const written: string[] = [];
      if (first) notes = written;
      let done = 0;
      for await (const part of partsOf(source, room, model)) {
        const percent = Math.floor((100 * done) / source.length);
        progress(percent, 100, first ? `Reading ${path}` : 'Merging the notes');
        const task = 'Summarise the main facts of the text above in two or three sentences.';
        if (part.trim()) written.push(await write(part, task, Math.floor(room / SHRINK)));
        done += part.length;
        if (first) covered = done;
      }
      return written.join('\n');
    }
    async function work() {
      let source = text;
      for (let first = true; !(await fits(source, room, model)); first = false) {
        source = await condense(source, first);
      }
      progress(99, 100, 'Writing the summary');
      const task =
        source === text
          ? 'Summarise the text above in one paragraph.'
          : 'These are notes on the parts of one document, in order. Summarise the whole document in one paragraph that covers every part.';
      summary = await write(source, task, Math.min(600, Math.floor(budget.resultTokens / 2)));
    }
    await unlessAborted(work(), signal).catch((error: unknown) => {
      if (notes.length === 0) throw error;
      failure = messageOf(error);
    });

    const details = { kind: 'job', usage: context.usage, notes: [...notes] };
    if (summary) return { content: summary, details };
    if (notes.length === 0) {
      signal.throwIfAborted();
      throw new Error('The model wrote nothing. Try again with a focus.');
    }
    const why = signal.aborted ? 'Stopped' : `The model failed (${failure ?? 'it wrote nothing'})`;
    const share = `${Math.floor((100 * covered) / text.length)}% of ${path}`;
    const list = notes.map((note) => `- ${note.replace(/\s+/g, ' ')}`).join('\n');
    const content = `${why} after ${share}. Notes on ${counted(notes.length, 'part')}:\n\n${list}`;
    return { content, details };
  },
});
