import type { Guide } from './guide';
import { oneLine } from './spans';

const EXAMPLES = `"what did I spend in May?" means during May.
"trips since 2019" means since 2019.
"anything older than June" means before June.
"visits later than 3 May" means after 3 May.
"rain up to and including April" means until April.
`;
const WORDS = {
  '=': 'during in on',
  '>': 'after',
  '>=': 'since',
  '<': 'before',
  '<=': 'until up',
};
/** "The bills from May" are May's. Only "from May on" goes further. */
const ONWARDS = /\bfrom\b.*\b(?:onwards?|forwards?|on(?=\s*(?:$|[.,;?!]|(?:to|into)\b)))/i;
export type Comparison = keyof typeof WORDS;

/** How the dates that are wanted stand to the one that the words name. */
export async function comparisonMeant(guide: Guide, words: string): Promise<Comparison> {
  const odds = await guide.weighWords(
    {
      label: 'Before, after or during?',
      prompt: 'Say which period each text means.',
      lead: `${EXAMPLES}"${oneLine(words)}" means`,
    },
    { ...WORDS, from: 'from' },
  );
  odds[ONWARDS.test(words) ? '>=' : '='] += odds.from;
  return (Object.keys(WORDS) as Comparison[]).find((sign) => odds[sign] > 0.45) ?? '=';
}
