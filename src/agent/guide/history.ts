import { clip } from '../../context/clip';
import { project } from '../../context/project';
import { currentTurn, earlierTurns, entriesOf, previousTurn } from '../../core/entry';
import type { Message } from '../../core/model';
import { excerpt } from '../../core/wording';
import { findMentions } from '../briefing/mentions';
import type { Guide } from './guide';
import { oneLine } from './spans';

const LONGEST_REPLY = 160;

/** What was said before this message, and the loaded skills, without tool calls or attachments. */
export async function conversation({ session }: Guide): Promise<Message[]> {
  const { log, agent, model } = session;
  const opened = log.entries.length - currentTurn(log.entries).length;
  const { prompt, sources, budget } = project(log.entries, agent, model);
  const said = prompt.messages.flatMap((message, index) => {
    const source = sources[index];
    const entry = source && log.entries[source.entry];
    if (!source || !entry || message.role === 'tool' || !message.text || source.entry === opened)
      return [];
    if (message.role === 'assistant')
      return [{ text: `You: ${excerpt(message.text, LONGEST_REPLY)}`, rank: 1 }];
    if (entry.type === 'briefing' && entry.attachments[0]?.kind !== 'earlier') return [];
    return [{ text: entry.type === 'user' ? `Me: ${message.text}` : message.text, rank: 0 }];
  });
  if (said.length === 0) return [];
  const room = Math.floor(budget.input * 0.45);
  const join = (lines: typeof said) => lines.map(({ text }) => text).join('\n');
  // The user's words outlast the replies to them.
  const all = join(said);
  const brief = join(said.filter(({ rank }, index) => rank === 0 || index >= said.length - 2));
  const text = (await model.count(all)) <= room ? all : await clip(brief, room, model);
  return [
    { role: 'user', text: `Our chat so far:\n${text}` },
    { role: 'assistant', text: 'I will keep that in mind.', calls: [] },
  ];
}

/** The files that earlier turns were about, oldest first. */
export function filesDiscussed(guide: Guide): string[] {
  const earlier = earlierTurns(guide.session.log.entries);
  const paths = earlier.flatMap((entry) => {
    if (entry.type === 'user') return findMentions(entry.text, guide.entries).files;
    if (entry.type === 'result') return (entry.changes ?? []).map(({ path }) => path);
    if (entry.type !== 'briefing') return [];
    return entry.attachments
      .filter(({ kind }) => kind !== 'missing')
      .flatMap(({ path }) => path ?? [])
      .slice(0, 1);
  });
  const exists = new Set(guide.paths);
  return paths.filter((path, index) => exists.has(path) && path !== paths[index - 1]);
}

/** The message before this one and the reply to it. */
export function lastExchange({ session: { log } }: Guide): string {
  const turn = previousTurn(log.entries);
  return [entriesOf(turn, 'user')[0]?.text, entriesOf(turn, 'assistant').at(-1)?.text].join('\n');
}

const ORDINAL_EXAMPLES = `"and what does it cost?" is about the last one.
"back to the one we began with" is about the first one.
"how big was the second?" is about the second one.
`;

/** Of the files that were discussed, the one that the message points back to. */
export async function fileMeant(guide: Guide): Promise<string | undefined> {
  const paths = filesDiscussed(guide);
  if (paths.length < 2) return paths[0];
  const { first, second } = await guide.weighWords(
    {
      label: 'Which of the earlier files?',
      prompt: 'Say which one each message is about.',
      lead: `${ORDINAL_EXAMPLES}"${oneLine(guide.request)}" is about the`,
    },
    { last: 'last', first: 'first', second: 'second' },
  );
  return paths.at(first > 0.7 ? 0 : second > 0.7 ? 1 : -1);
}
