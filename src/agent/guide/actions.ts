import { entriesOf, previousTurn } from '../../core/entry';
import type { Message } from '../../core/model';
import { nameOf } from '../../core/path';
import { sum } from '../../core/sum';
import { searchTerms } from '../../formats/terms';
import type { Guide } from './guide';
import { oneLine, wordsIn } from './spans';

/**
 * What a message can ask for, and the verbs in which a model says that it will do so. A small model
 * picks badly among labels but says well, in its own words, what it is about to do. These are the
 * model's words, in whatever language the user writes.
 */
const VERBS = {
  chat: 'greet remember thank say note keep reply respond',
  answer: 'look find check tell answer read search get ask determine provide retrieve locate',
  calculate: 'calculate compute sum figure convert',
  count: 'count',
  list: 'list show identify',
  summarize: 'summarize summarise outline',
  compare: 'compare',
  edit: 'update change set edit fix correct mark modify adjust increase reduce subtract turn tick',
  replace: 'replace swap',
  append: 'add append insert put include',
  write: 'write create save make export generate',
  move: 'move organize archive file transfer',
  sort: 'sort order alphabetize',
  rename: 'rename',
  copy: 'copy duplicate back backup',
  delete: 'delete remove discard clear erase',
  merge: 'merge combine join concatenate',
  undo: 'undo revert restore',
};

export type Action = keyof typeof VERBS;
export type Odds = Record<Action, number>;

const READING: Action[] = ['chat', 'answer', 'calculate', 'count', 'list', 'summarize', 'compare'];
export const onlyReads = (action: Action): boolean => READING.includes(action);

const PROMPT = 'Say what the user wants done with their files.';
const EXAMPLES = [
  ['hello there', 'greet them'],
  ["When is the car's next inspection?", 'look up the date'],
  ['The rent is 900 now, put that right in costs.txt', 'update the rent'],
  ['put the scans in the archive folder', 'move the scans'],
  ['How many spreadsheets are in work?', 'count the files'],
  ['put batteries on the list', 'add batteries'],
  ["I want Kim's address, it's in the contacts", 'look up the address'],
  ['throw away the old drafts', 'delete the drafts'],
  ['Which orders are late?', 'list the orders'],
  ["Swap 'Ltd' for 'Inc' in every file", 'replace Ltd'],
  ['Save the late orders as late.csv', 'write late.csv'],
  ['From now on keep it short, OK?', 'remember that'],
  ['change the name of a.txt to b.txt', 'rename a.txt'],
  ['Sum the prices in parts.csv', 'calculate the sum'],
  ['make a spare of plan.md', 'copy plan.md'],
  ['outline the main points of the talk', 'summarize the talk'],
  ['remove Bob from the team page', 'remove Bob'],
  ['join the parts into whole.txt', 'merge the parts'],
  ['How do the two offers differ?', 'compare the offers'],
  ['Clean up: songs belong in music', 'move the songs'],
  ['show me the files in music', 'list the files'],
  ["The fee went up to 40 but don't change any file", 'remember that'],
  ['write a note to Al in al.txt', 'write al.txt'],
].map(([message, plan]) => `User: ${message}\nI will ${plan}.\n`);

/** Every later side question starts with these too, so they stay in the cache from turn to turn. */
export const OPENING: Message[] = [
  { role: 'user', text: PROMPT },
  { role: 'assistant', text: EXAMPLES.join(''), calls: [] },
];

const [LONGEST_MESSAGE, LONGEST_FOLLOW_UP] = [400, 7];
const FEW_EXAMPLES = 7;
const LABEL = 'What is asked for?';

/** A few words, such as "and the other one", ask for what the message before did. */
function turnBefore({ session: { log }, request, earlier }: Guide): string {
  const before = previousTurn(log.entries);
  const decisions = entriesOf(before, 'decision');
  let verb = decisions.find(({ question }) => question === LABEL)?.answer;
  // The likeliest single verb may be one of change, though the odds added up to a question.
  const changed = entriesOf(before, 'result').some(({ changes }) => changes?.length);
  const read = !changed && entriesOf(before, 'end').at(-1)?.reason === 'answered';
  if (verb && read && !READING.some((action) => VERBS[action].split(' ').includes(verb ?? '')))
    verb = decisions.some(({ question }) => question === 'Summary') ? 'summarize' : 'check';
  return verb && wordsIn(request).length <= LONGEST_FOLLOW_UP
    ? `User: ${oneLine(earlier.at(-1) ?? '').slice(-LONGEST_MESSAGE / 2)}\nI will ${verb} it.\n`
    : '';
}

/** "In notes.txt: …" only points at a file. Left in, it reads as text to be put there. */
function withoutAddress({ request, mentions }: Guide): string {
  const [, address = '', said] = /^([^:：\n]*)[:：] +(\S[^]*)$/.exec(request) ?? [];
  const points = mentions.files.some((path) => address.endsWith(nameOf(path)));
  return said && points && searchTerms(mentions.rest.slice(0, address.length)).length === 0
    ? said
    : request;
}

/** How likely each action is. Only the user's own words are shown, so no file can sway it. */
export async function weighActions(guide: Guide): Promise<Odds> {
  const message = oneLine(withoutAddress(guide).slice(0, LONGEST_MESSAGE));
  const lead = `${EXAMPLES.join('')}${turnBefore(guide)}User: ${message}\nI will`;
  return guide.weighWords({ label: LABEL, prompt: PROMPT, lead }, VERBS);
}

/** The same in short, at the end of the chat, which stays in the cache. */
export async function asksForChange(guide: Guide): Promise<boolean> {
  const message = oneLine(guide.request.slice(0, LONGEST_MESSAGE));
  const lead = `${EXAMPLES.slice(0, FEW_EXAMPLES).join('')}User: ${message}\nI will`;
  const odds = await guide.weighWords(
    { label: 'Was a change asked for?', prompt: PROMPT, lead, afterChat: true },
    VERBS,
  );
  return sum(READING, (action) => odds[action]) < (/[?？]/.test(message) ? 0.15 : 0.4);
}

const QUESTION_EXAMPLES = `"Could you put eggs on the list?" asks for a change.
"Who was added to the team in May?" asks for information.
"what became of the old mill" asks for information.
"get rid of the drafts" asks for a change.
`;

/** A second opinion on a seeming change that ends in a question mark, or has no order before its colon. */
export async function onlyAsks(guide: Guide): Promise<boolean> {
  const said = withoutAddress(guide);
  const question = said === guide.request ? /[^.!?:：。]*[?？]\s*$/.exec(said)?.[0] : said;
  if (!question || wordsIn(question).length < 3) return false;
  const { order } = await guide.weighWords(
    {
      label: 'A question or a request?',
      prompt: 'Say what each message asks for.',
      lead: `${QUESTION_EXAMPLES}"${oneLine(question)}" asks for`,
    },
    { question: 'information', order: 'a' },
  );
  return order < 0.5;
}
