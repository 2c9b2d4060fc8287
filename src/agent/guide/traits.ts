import type { Guide } from './guide';
import { oneLine } from './spans';

/** What code can tell about a file or a line, and the words in which a model says it. */
const TRAITS = {
  duplicate: /\b(?:duplicat|identical|repeated)/i,
  unused: /\b(?:unused|unreferenced|orphan|(?:not|never) (?:used|referenced|linked))/i,
  empty: /^(?:empty|blank)\b/i,
  ticked: /^(?:completed?|done|finished|ticked|checked)\b/i,
  lacking: /\b(?:without|no|not|missing|lacking)\b|n't\b/i,
};
export type Trait = keyof typeof TRAITS;

const EXAMPLES = `"songs that I have twice" => the duplicate ones
"Which bills are overdue?" => the overdue ones
"Which styles does nothing link to?" => the unused ones
"Which notes mention Kim?" => the ones with Kim
"recipes that give no oven time" => the ones without an oven time
"drop the rows with nothing in them" => the empty ones
"the .zip files in packed" => the .zip ones
`;

/** The model says in short which things are meant. Most answers name no trait. */
export async function traitMeant(
  guide: Guide,
  words: string,
): Promise<{ trait?: Trait; said: string }> {
  const { text } = await guide.write(
    {
      label: 'Which ones are meant?',
      prompt: 'Say in short which ones each text means.',
      lead: `${EXAMPLES}"${oneLine(words)}" => the`,
    },
    7,
    '\n',
  );
  return {
    trait: (Object.keys(TRAITS) as Trait[]).find((trait) => TRAITS[trait].test(text)),
    said: text,
  };
}

/** The items whose key an earlier one has too. */
export function repeatsIn<Item>(items: readonly Item[], keyOf: (item: Item) => string): Item[] {
  const seen = new Set<string>();
  return items.filter((item) => seen.size === seen.add(keyOf(item)).size);
}
