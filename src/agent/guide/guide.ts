import { entriesOf, succeeded, type Attachment, type EntryOf } from '../../core/entry';
import type { FileInfo } from '../../core/files';
import { type Message, type Shape } from '../../core/model';
import type { Session } from '../../core/session';
import { formatOf } from '../../formats/file-kind';
import { findMentions, type Mentions } from '../briefing/mentions';
import { dispatchOwn } from '../calls/dispatch';
import { usableTools } from '../control/gate';
import type { Odds } from './actions';
import type { Ending } from '../loop';
import { sideQuestion, type SideQuestion } from '../side-question';
import { replyWith } from '../standby';

const MOST_REPORTED = 4;

export type Outcome = Pick<EntryOf<'result'>, 'status' | 'content' | 'changes' | 'details'>;

/** The outcome in other words, if the call worked. */
export const worded = (outcome: Outcome, content: string): Outcome =>
  outcome.status === 'ok' ? { ...outcome, content } : outcome;

/** One kind of request, done by code and side questions. Undefined if the request is not of that kind. */
export type Recipe = (guide: Guide) => Promise<Ending | undefined>;

/** The turn that a recipe works on, and its few ways to act. */
export class Guide {
  readonly mentions: Mentions;
  /** Every file's path. */
  readonly paths: string[];
  /** Messages that every side question starts with, since they are in the cache already. */
  opening: Message[] = [];
  /** What the message asks for. It is the first thing that is found out. */
  odds!: Odds;
  /** Set for one part of a message: its reply is put here, to be given with the others. */
  replies?: string[];

  constructor(
    readonly session: Session,
    readonly signal: AbortSignal,
    readonly request: string,
    readonly entries: readonly FileInfo[],
    /** The file that the user picked, when asked which one the request means. */
    readonly settled?: string,
  ) {
    this.mentions = findMentions(request, entries);
    this.paths = entries.filter(({ kind }) => kind === 'file').map(({ path }) => path);
  }

  /** The user's earlier messages, oldest first. */
  get earlier(): string[] {
    return entriesOf(this.session.log.entries, 'user')
      .slice(0, -1)
      .map(({ text }) => text);
  }

  has(tool: string): boolean {
    return usableTools(this.session).some(({ name }) => name === tool);
  }

  #ask(question: SideQuestion, shape: Shape, maxTokens: number) {
    const before = [...this.opening, ...(question.before ?? [])];
    return sideQuestion(this.session, { ...question, before, maxTokens }, shape, this.signal);
  }

  /** The model's odds for each meaning, summed over the words, set apart by spaces, that say it. */
  async weighWords<Meaning extends string>(
    question: SideQuestion,
    words: Record<Meaning, string>,
  ): Promise<Record<Meaning, number>> {
    const options = (Object.entries(words) as [Meaning, string][]).flatMap(([meaning, list]) =>
      list.split(' ').map((word) => ({ meaning, text: ` ${word}` })),
    );
    const reply = await this.#ask(
      question,
      { kind: 'choice', options: options.map(({ text }) => text) },
      200,
    );
    const odds = Object.fromEntries(Object.keys(words).map((meaning) => [meaning, 0])) as Record<
      Meaning,
      number
    >;
    options.forEach(
      ({ meaning, text }, index) =>
        (odds[meaning] += reply.odds?.[index] ?? Number(text === reply.text)),
    );
    return odds;
  }

  /** The item whose wording the model writes. With one item nothing is asked. */
  async choose<Item>(
    question: SideQuestion,
    items: readonly Item[],
    word: (item: Item) => string,
  ): Promise<Item | undefined> {
    const options = [...new Set(items.map(word))];
    if (options.length < 2) return items[0];
    const { text } = await this.#ask(question, { kind: 'choice', options }, 400);
    return items.find((item) => word(item) === text);
  }

  /** Free text, and whether it ran out of tokens. */
  async write(
    question: SideQuestion,
    maxTokens: number,
    stop?: string,
  ): Promise<{ text: string; cut: boolean }> {
    const { text, finish } = await this.#ask(question, { kind: 'text', stop }, maxTokens);
    return { text: text.trim(), cut: finish !== 'stop' };
  }

  /** Makes a call as the model would, through every rule, hook and approval. */
  async call(name: string, args: Record<string, unknown>): Promise<Outcome> {
    const outcome = await dispatchOwn(this.session, { name, args }, this.signal, { exact: true });
    this.signal.throwIfAborted();
    return outcome;
  }

  /** A file's text, or undefined if it has none that may be read. */
  text(path: string): Promise<string | undefined> {
    return this.session.workspace.documents.text(path).then(
      ({ text }) => text,
      () => undefined,
    );
  }

  /** The text that an edit works on: for a page, its markup. */
  async source(path: string): Promise<string | undefined> {
    if (formatOf(path) !== 'html') return this.text(path);
    const { readTextFile } = await import('../../formats/text');
    return this.session.workspace.files.read(path).then(
      (bytes) => readTextFile(bytes)?.text,
      () => undefined,
    );
  }

  async attach(attachments: Attachment[]): Promise<void> {
    if (attachments.length > 0) await this.session.log.append({ type: 'briefing', attachments });
  }

  async reply(text: string, reason: Ending['reason'] = 'answered'): Promise<Ending> {
    if (this.replies) this.replies.push(text);
    else await replyWith(this.session, text);
    return { reason };
  }

  /** Replies with what the calls themselves said, so that the reply cannot claim more than was done. */
  report(outcomes: Outcome[]): Promise<Ending> {
    const failed = outcomes.some(({ status }) => !succeeded(status));
    const lines = outcomes.map(({ content }) => content.replace(/^Error: /, 'That did not work: '));
    if (!failed && lines.length > MOST_REPORTED)
      lines.splice(2, Infinity, `And ${lines.length - 2} more like these.`);
    return this.reply(lines.join('\n\n'), failed ? 'gave_up' : 'answered');
  }
}
