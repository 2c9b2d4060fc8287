import { wholeSentences } from '../../../context/fresh';
import { excerpt } from '../../../core/wording';
import { cite } from '../../../core/workspace';
import { unsupported, unsupportedFigures } from '../../../formats/support';
import { searchTerms } from '../../../formats/terms';
import { missingFile, passageCards } from '../../briefing/attachments';
import { OPENING } from '../actions';
import type { Guide, Recipe } from '../guide';
import { conversation } from '../history';
import { wordsIn } from '../spans';
import { ofTheTimeMeant } from './by-time';
import { calculate } from './calculate';
import { keySentences } from './sentences';
import { gatherSources, type Sources } from './sources';

const [LONGEST_ANSWER, LONGEST_QUOTE] = [120, 320];
/** One sentence is pointed out only if it matches this much better than the next. */
const CLEAR_LEAD = 1.3;

export const chat: Recipe = async (guide) => {
  const question = { label: 'Reply', before: await conversation(guide), prompt: guide.request };
  return guide.reply(wholeSentences(await guide.write(question, LONGEST_ANSWER)));
};

/** The sentence that the answer rests on, quoted, so that the user need not take a small model's word. */
function support(answer: string, question: string, { passages }: Sources): string | undefined {
  const asked = new Set(
    searchTerms([question, ...passages.map(({ path }) => path.replace(/[./]/g, ' '))].join(' ')),
  );
  const adds = (text: string) =>
    searchTerms(text).some((term) => !asked.has(term) && searchTerms(answer).includes(term));
  const sentences = keySentences(passages, `${answer} ${question}`);
  const best =
    sentences.find(({ text }) => adds(text)) ?? keySentences(passages, question)[0] ?? sentences[0];
  if (!best) return undefined;
  return `> ${excerpt(best.text.replace(/^[-*#>]+ /, ''), LONGEST_QUOTE)}\n\nSource: ${cite(best)}`;
}

/** A sum says where its figures came from, unless they are the user's own. */
function withSource(sum: string, request: string, { passages }: Sources): string {
  const operands = sum.split('=')[0]?.match(/\d[\d.,]*\d/g) ?? [];
  const from = passages.find(({ text }) =>
    operands.some((figure) => !request.includes(figure) && text.includes(figure)),
  );
  return from ? `${sum}\n\nSource: ${cite(from)}` : sum;
}

export function replyMissing(guide: Guide, path: string) {
  return guide.reply(`I can't find that file. ${missingFile(path, guide.entries).text}`);
}

export async function answerFrom(guide: Guide, sources: Sources) {
  const { request, mentions } = guide;
  const { attachments, passages } = sources;
  if (attachments.length > 0 && attachments.every(({ kind }) => kind === 'fact')) {
    return guide.reply(attachments.map(({ text }) => text).join('\n'), 'gave_up');
  }
  await guide.attach(attachments);
  const [best, next] = keySentences(passages, mentions.rest);
  const hint =
    best && best.score >= (next?.score ?? 0) * CLEAR_LEAD
      ? [`Note this: ${excerpt(best.text, 400)}`]
      : [];
  const evidence = [...attachments.map(({ text }) => text), ...hint].join('\n\n');
  const before = await conversation(guide);
  const prompt = evidence
    ? `${evidence}\n\nAnswer from the text above, in one sentence.\nQuestion: ${request}`
    : request;

  const summed = guide.odds.calculate > 0.5 && (await calculate(guide, { before, evidence }));
  if (summed) return guide.reply(withSource(summed, request, sources));
  const write = async () =>
    wholeSentences(await guide.write({ label: 'Answer', before, prompt }, LONGEST_ANSWER));
  let text = await write();
  // The opening is kept for the cache's sake, until the reply copies its manner or its names.
  const plans = text.startsWith('I will ');
  if (plans && !evidence)
    return guide.reply('I found nothing about that in your files. Which file is it in?', 'gave_up');
  if (
    plans ||
    unsupported(text, prompt).some(
      (part) => OPENING[1]?.text.includes(` ${part}`) && /\p{L}/u.test(part),
    )
  ) {
    guide.opening = [];
    text = await write();
  }
  const invented = unsupportedFigures(
    text,
    [prompt, ...before.map((message) => message.text)].join('\n'),
  );
  const sum =
    summed === false && invented.length > 0 && (await calculate(guide, { before, evidence }));
  if (sum) return guide.reply(withSource(sum, request, sources));
  const doubt = evidence
    ? invented.length > 0 && `I could not find ${invented.join(', ')} in your files.`
    : before.length === 0 && 'This is not from your files.';
  const [named] = mentions.files;
  const asked = wordsIn(mentions.rest).filter((word) => searchTerms(word).length > 0);
  const naming = searchTerms(named ?? '');
  const own = asked.filter((word) => !searchTerms(word).some((term) => naming.includes(term)));
  const unmet =
    named &&
    own.length > 1 &&
    keySentences(passages, own.join(' ')).length === 0 &&
    `Check this: ${named} does not have the words of your question.`;
  return guide.reply(
    [text, doubt || unmet, support(text, mentions.rest, sources)].filter(Boolean).join('\n\n'),
  );
}

export const answer: Recipe = async (guide) => {
  const sources = await gatherSources(guide);
  const passages = await ofTheTimeMeant(guide, sources.passages);
  const narrowed = { attachments: passageCards(passages), passages };
  return answerFrom(guide, passages === sources.passages ? sources : narrowed);
};
