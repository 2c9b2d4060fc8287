import { budgetFor } from '../../context/budget';
import { clip, fits } from '../../context/clip';
import type { FreshContext } from '../../context/fresh';
import type { Message } from '../../core/model';
import type { ToolContext } from '../../core/tool';
import { unsupportedFigures } from '../../formats/support';

const SYSTEM = 'You answer questions about files.';
/** An opening quote gets a value from a small model, where it would otherwise write a sentence. */
const LEAD = 'Short answer: "';

const wording = (path: string, text: string, question: string) =>
  `File ${path}:\n${text.trim()}\n\nQuestion: ${question}`;

// Told in words that it may not know, a small model often says so wrongly. An example works better.
const EXAMPLES = (
  [
    ['Moved the dentist from Monday to Thursday at 10.', 'On which day is the visit?', 'Thursday'],
    ['Key is under the mat.', 'How much is the rent?', 'not stated'],
    ['Parcel 8812\nWeight 2.5 kg\nPostage 12.40', 'postage', '12.40'],
  ] as const
).flatMap(([text, question, answer]): Message[] => [
  { role: 'user', text: wording('note.txt', text, question) },
  { role: 'assistant', text: `${LEAD}${answer}"`, calls: [] },
]);

const LONGEST_ANSWER = 60;

/** The file's text or, if that is too long, its start and the passages nearest to the question. */
async function reading(path: string, question: string, { documents, session }: ToolContext) {
  const { model, agent } = session;
  const room = Math.min(2000, budgetFor(model.window, agent.definition).briefing);
  const { text } = await documents.text(path);
  if (await fits(text, room, model)) return { text, whole: true };
  const found = await documents.search(question, { path, limit: 6 });
  const start = await clip(text, Math.floor(found.length > 0 ? room / 5 : room), model);
  const passages = found.map((passage) => passage.text).filter((part) => !start.includes(part));
  return { text: await clip([start, ...passages].join('\n…\n'), room, model), whole: false };
}

export interface Answer {
  text: string;
  /** Only passages of the file were read. */
  partial: boolean;
  /** It holds a figure that the file does not. */
  unsupported: boolean;
}

/** One short model call. The file comes first, so that a second question about it finds it in the cache. */
export async function askFile(
  path: string,
  question: string,
  fresh: FreshContext,
  context: ToolContext,
): Promise<Answer> {
  const { text, whole } = await reading(path, question, context);
  if (!text.trim()) return { text: '(empty file)', partial: false, unsupported: false };
  const prompt = wording(path, text, question);
  const reply = await fresh.ask({
    system: SYSTEM,
    text: prompt,
    examples: EXAMPLES,
    // A server cannot be made to start with the lead, so there it is taken off afterwards.
    ...(context.session.model.steerable && { lead: LEAD, stop: '"\n' }),
    maxTokens: LONGEST_ANSWER,
  });
  const value = reply.text.replace(/^Short answer: *"?([^]*?)"?$/, '$1');
  const unsupported = unsupportedFigures(value, prompt).length > 0;
  return { text: reply.cut ? `${value}…` : value, partial: !whole, unsupported };
}
