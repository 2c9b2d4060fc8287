import { stemOf } from '../../../core/path';
import { counted } from '../../../core/wording';
import { queryTerms, searchTerms } from '../../../formats/terms';
import { isHeading, LIST_MARKER } from '../change/lines';
import type { Guide } from '../guide';
import { oneLine, wordsIn } from '../spans';

const EXAMPLES = `User: how long is the poem, in lines?
I will count the lines.
User: how many songs are on the playlist?
I will count the items.
User: how often is Kim mentioned?
I will count the mentions.
User: word count of the essay
I will count the words.
User: how many eggs does the cake need?
I will look up the number.
`;

/** Counts a text file's lines, words, list items or mentions of a word. A stated number is looked up instead. */
export async function countIn(guide: Guide, path: string) {
  const text = await guide.text(path);
  if (text === undefined) return undefined;
  const prompt = 'Say how each question is answered.';
  const lead = `${EXAMPLES}User: ${oneLine(guide.request)}\nI will`;
  const { count } = await guide.weighWords(
    { label: 'Count or look up?', prompt, lead },
    { count: 'count', look: 'look find check' },
  );
  if (count < 0.6) return undefined;
  const odds = await guide.weighWords(
    { label: 'What is counted?', prompt, lead: `${lead} count the` },
    {
      line: 'lines rows',
      word: 'words',
      item: 'items entries',
      mention: 'mentions occurrences times',
    },
  );
  const lines = text.replace(/\r?\n$/, '').split(/\r?\n/);
  const naming = searchTerms(stemOf(path));
  const held = searchTerms(text);
  const sought = [...queryTerms(guide.mentions.rest).keys()].filter(
    (term) => !naming.includes(term) && held.includes(term),
  );
  const reply = (count: number, noun: string, of = '') =>
    guide.reply(`${path} has ${counted(count, noun)}${of}.`);
  if (odds.word > 0.5) return reply(wordsIn(text).length, 'word');
  if (sought.length === 0) {
    if (odds.mention > 0.5) return undefined;
    if (odds.line > 0.5) return reply(text ? lines.length : 0, 'line');
    const items = lines.filter((line) => LIST_MARKER.test(line));
    const plain = lines.filter((line) => line.trim() && !isHeading(line));
    return reply((items.length > 0 ? items : plain).length, 'item');
  }
  const words = wordsIn(guide.mentions.rest).filter((word) =>
    searchTerms(word).some((term) => sought.includes(term)),
  );
  if (odds.mention > 0.5 && sought.length === 1)
    return reply(
      held.filter((term) => term === sought[0]).length,
      'mention',
      ` of "${words.join(' ')}"`,
    );
  const holds = (line: string) => sought.every((term) => searchTerms(line).includes(term));
  const at = lines.findIndex((line) => isHeading(line) && holds(line));
  if (at >= 0) {
    const end = lines.findIndex((line, index) => index > at && isHeading(line));
    const below = lines.slice(at + 1, end < 0 ? undefined : end).filter((line) => line.trim());
    return reply(below.length, 'item', ` under "${words.join(' ')}"`);
  }
  const holding = lines.filter(holds).length;
  // One line with the words states the number, rather than being one of it.
  return holding > 1 ? reply(holding, 'line', ` with "${words.join(' ')}"`) : undefined;
}
