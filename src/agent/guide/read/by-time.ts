import type { Passage } from '../../../core/workspace';
import { datesIn, monthsIn } from '../../../formats/months';
import type { Guide } from '../guide';
import { oneLine } from '../spans';
import { keySentences } from './sentences';

/** Sentences that score within this share of the best speak of the same thing. */
const RIVAL = 0.7;
const EXAMPLES = `User: what is the rent these days?
I will use the latest entry.
User: what did we pay at the start?
I will use the earliest entry.
User: who mended the gate?
I will use the matching entry.
`;

/** The date in its file's name, else the last one above it, else its file's first. */
async function dateOf(guide: Guide, { path, line }: Passage): Promise<string | undefined> {
  const lines = ((await guide.text(path)) ?? '').split('\n');
  return (
    datesIn(path)[0] ??
    datesIn(lines.slice(0, line - 1).join('\n')).at(-1) ??
    datesIn(lines.slice(0, 20).join('\n'))[0]
  );
}

/** Where entries of different dates answer alike, the passages without those that are not of the date meant. */
export async function ofTheTimeMeant(guide: Guide, passages: Passage[]): Promise<Passage[]> {
  const { rest } = guide.mentions;
  const sentences = keySentences(passages, rest);
  const rivals = sentences.filter(({ score }) => score >= (sentences[0]?.score ?? 0) * RIVAL);
  if (rivals.length < 2 || /\d{4}/.test(rest) || monthsIn(rest).length > 0) return passages;
  const dated = await Promise.all(
    rivals.map(async (rival) => ({ ...rival, date: await dateOf(guide, rival) })),
  );
  const dates = [...new Set(dated.flatMap(({ date }) => date ?? []))].sort();
  if (dates.length < 2) return passages;
  const { latest, earliest } = await guide.weighWords(
    {
      label: 'The latest or the earliest?',
      prompt: 'Say which of several dated entries answers each question.',
      lead: `${EXAMPLES}User: ${oneLine(guide.request)}\nI will use the`,
    },
    { latest: 'latest last most current', earliest: 'earliest first oldest', any: 'matching' },
  );
  if (Math.max(latest, earliest) < 0.6) return passages;
  const meant = dated.filter(({ date }) => date === dates.at(latest > earliest ? -1 : 0));
  return passages.filter((passage) =>
    meant.some(({ path, text }) => path === passage.path && passage.text.includes(text)),
  );
}
