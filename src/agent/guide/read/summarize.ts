import { budgetFor } from '../../../context/budget';
import { fits } from '../../../context/clip';
import { wholeSentences } from '../../../context/fresh';
import { answerWith } from '../../standby';
import type { Guide, Recipe } from '../guide';
import { conversation, filesDiscussed } from '../history';
import { searchFor } from './sources';

const LONGEST_SUMMARY = 140;

/** The one file that the message is about. */
export async function subjectFile(guide: Guide): Promise<string | undefined> {
  const { files, near } = guide.mentions;
  const named = files[0] ?? (near.length === 1 ? near[0] : undefined);
  if (named) return named;
  const found = (await searchFor(guide)).map(({ path }) => path);
  return (
    found.find((path) => near.includes(path)) ?? near[0] ?? found[0] ?? filesDiscussed(guide).at(-1)
  );
}

export const summarize: Recipe = async (guide) => {
  const { session, request } = guide;
  const path = guide.mentions.files.length > 1 ? undefined : await subjectFile(guide);
  const text = path && (await guide.text(path));
  if (!path || !text) return undefined;
  const { input } = budgetFor(session.model.window, session.agent.definition);
  if (!(await fits(text, Math.floor(input * 0.4), session.model))) {
    return answerWith(session, { name: 'summarize', args: { path } }, guide.signal);
  }
  const card = { kind: 'file', path, text: `${path}:\n${text.trim()}` } as const;
  await guide.attach([card]);
  const prompt = `${card.text}\n\n${request}\n\nSummarize ${path} in three sentences, with its key figures.`;
  const summary = await guide.write(
    { label: 'Summary', before: await conversation(guide), prompt },
    LONGEST_SUMMARY,
  );
  return guide.reply(`${wholeSentences(summary)}\n\nSource: ${path}`);
};
