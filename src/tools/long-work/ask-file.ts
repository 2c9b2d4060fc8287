import { budgetFor } from '../../context/budget';
import { clip, fits } from '../../context/clip';
import type { FreshContext } from '../../context/fresh';
import type { ToolContext } from '../../core/tool';

const SYSTEM =
  'Answer the question from the file, with only the words asked for. If the file does not say, answer: unknown';
const LONGEST_ANSWER = 60;

/** Without thousands marks and zeros, so that 1,200.00 and 1200 are the same figure. */
const figuresIn = (text: string) =>
  (text.replace(/(?<=\d)[,'](?=\d{3})/g, '').match(/\d+/g) ?? []).map(Number).filter(Boolean);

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
  const prompt = `File ${path}:\n${text.trim()}\n\nQuestion: ${question}`;
  const reply = await fresh.ask({
    system: SYSTEM,
    text: prompt,
    // An opening quote gets a value from a small model, where it would otherwise write a sentence.
    lead: 'Short answer: "',
    stop: '"\n',
    maxTokens: LONGEST_ANSWER,
  });
  const known = new Set(figuresIn(prompt));
  const unsupported = figuresIn(reply.text).some((figure) => !known.has(figure));
  return { text: reply.cut ? `${reply.text}…` : reply.text, partial: !whole, unsupported };
}
