import type { Message } from '../../core/model';
import type { Guide } from './guide';

/**
 * What a message can ask for, each with a weight on the model's odds for it. "I will answer" suits
 * any message at all, so unweighted it wins far too often; rare verbs lose too often.
 */
const WEIGHTS = {
  chat: 2,
  answer: 0.06,
  count: 1.2,
  list: 1.6,
  summarize: 2,
  compare: 4,
  edit: 0.3,
  append: 1.2,
  write: 0.9,
  move: 1.1,
  rename: 1,
  copy: 1,
  delete: 0.6,
  merge: 2,
};

export type Action = keyof typeof WEIGHTS;
export type Odds = Record<Action, number>;

const READING: Action[] = ['chat', 'answer', 'count', 'list', 'summarize', 'compare'];
export const onlyReads = (action: Action): boolean => READING.includes(action);

const EXAMPLES: [string, Action][] = [
  ['hello there', 'chat'],
  ["When is the car's next inspection?", 'answer'],
  ['The rent is 900 now, put that right in costs.txt', 'edit'],
  ['put the scans in the archive folder', 'move'],
  ['How many spreadsheets are in work?', 'count'],
  ['put batteries on the list', 'append'],
  ["I want Kim's address, it's in the contacts", 'answer'],
  ['throw away the old drafts', 'delete'],
  ['Which orders are late?', 'list'],
  ["Swap 'Ltd' for 'Inc' in every file", 'edit'],
  ['Save the late orders as late.csv', 'write'],
  ['From now on keep it short, OK?', 'chat'],
  ['change the name of a.txt to b.txt', 'rename'],
  ['Sum the prices in parts.csv', 'answer'],
  ['make a spare of plan.md', 'copy'],
  ['outline the main points of the talk', 'summarize'],
  ['remove Bob from the team page', 'edit'],
  ['join the parts into whole.txt', 'merge'],
  ['How do the two offers differ?', 'compare'],
  ['How many pupils passed?', 'answer'],
  ['Clean up: songs belong in music', 'move'],
  ['show me the files in music', 'list'],
  ["Just so you know, my limit is 40. Don't change anything", 'chat'],
  ['write a note to Al in al.txt', 'write'],
  ['give each scan its title as a name', 'rename'],
];

const ACTION_PROMPT = 'Say what the user wants done with their files.';
const ACTION_EXAMPLES = EXAMPLES.map(
  ([message, action]) => `User: ${message}\nI will ${action}.\n`,
).join('');

/** Every later side question starts with these too, so they stay in the cache from turn to turn. */
export const OPENING: Message[] = [
  { role: 'user', text: ACTION_PROMPT },
  { role: 'assistant', text: ACTION_EXAMPLES, calls: [] },
];

const LONGEST_MESSAGE = 400;

/** How likely each action is. Only the user's own words are shown, so no file can sway it. */
export async function weighActions(guide: Guide): Promise<Odds> {
  const actions = Object.keys(WEIGHTS) as Action[];
  const message = guide.request.slice(0, LONGEST_MESSAGE).replace(/\s+/g, ' ');
  const odds = await guide.weigh(
    {
      label: 'What is asked for?',
      prompt: ACTION_PROMPT,
      lead: `${ACTION_EXAMPLES}User: ${message}\nI will`,
    },
    actions.map((action) => ` ${action}`),
  );
  const weighted = actions.map((action, index) => (odds[index] ?? 0) * WEIGHTS[action]);
  const total = weighted.reduce((sum, weight) => sum + weight, 0) || 1;
  return Object.fromEntries(
    actions.map((action, index) => [action, (weighted[index] ?? 0) / total]),
  ) as Odds;
}
