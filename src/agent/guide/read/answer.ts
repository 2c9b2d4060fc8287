import { wholeSentences } from '../../../context/fresh';
import { searchTerms } from '../../../formats/terms';
import { missingFile } from '../../briefing/attachments';
import { unsupportedFigures } from '../../checks/support';
import type { Guide, Recipe } from '../guide';
import { conversation } from '../history';
import { calculate } from './calculate';
import { coverage, gatherSources, type Sources } from './sources';

const LONGEST_ANSWER = 160;

export const chat: Recipe = async (guide) => {
  const question = { label: 'Reply', before: await conversation(guide), prompt: guide.request };
  return guide.reply(wholeSentences(await guide.write(question, LONGEST_ANSWER)));
};

/** Where the answer came from: the passage that holds most of what the answer adds to the question. */
function citation(answer: string, request: string, { passages }: Sources): string | undefined {
  const asked = new Set(searchTerms(request));
  const added = [...new Set(searchTerms(answer))].filter((term) => !asked.has(term)).join(' ');
  const score = (passage: Sources['passages'][number]) => coverage(added, passage);
  const best = passages.toSorted((a, b) => score(b) - score(a))[0];
  if (!best || score(best) < 0.25) return undefined;
  return best.page ? `${best.path} page ${best.page}` : `${best.path}:${best.line}`;
}

export function replyMissing(guide: Guide, path: string) {
  return guide.reply(`I can't find that file. ${missingFile(path, guide.entries).text}`);
}

export async function answerFrom(guide: Guide, sources: Sources) {
  const { request } = guide;
  const unreadable = sources.attachments.filter(({ kind }) => kind === 'fact');
  if (unreadable.length > 0 && unreadable.length === sources.attachments.length) {
    return guide.reply(unreadable.map(({ text }) => text).join('\n'), 'gave_up');
  }
  await guide.attach(sources.attachments);
  const evidence = sources.attachments.map(({ text }) => text).join('\n\n');
  const before = await conversation(guide);
  const prompt = evidence
    ? `${evidence}\n\nAnswer from the text above, in one sentence.\nQuestion: ${request}`
    : request;
  const text = wholeSentences(
    await guide.write({ label: 'Answer', before, prompt }, LONGEST_ANSWER),
  );
  const known = [prompt, ...before.map((message) => message.text)].join('\n');
  if (unsupportedFigures(text, known).length > 0) {
    const sum = await calculate(guide, { before, evidence });
    if (sum) return guide.reply(sum);
  }
  const source = citation(text, request, sources);
  return guide.reply(source ? `${text}\n\nSource: ${source}` : text);
}

export const answer: Recipe = async (guide) => answerFrom(guide, await gatherSources(guide));
