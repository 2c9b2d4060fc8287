import { sameBytes } from '../../core/bytes';
import { currentTurn, entriesOf, lastReply, type Entry } from '../../core/entry';
import type { Revision } from '../../core/library';
import type { ReadableFiles } from '../../core/sandbox';
import { sum } from '../../core/sum';
import { excerpt } from '../../core/wording';
import { checkSuiteSize } from './import-suite';
import { outcomeTask, type Check, type FileSet, type Task } from './task';

/** A workspace up to this size is copied whole, since files that are not needed are part of a task. */
const WHOLE_WORKSPACE = { files: 300, bytes: 10_000_000 };
const MOST_FACTS = 3;
const NO_FACT = 'write what a right reply must contain';

async function startingFiles(entries: readonly Entry[], files: ReadableFiles, changes: Revision[]) {
  const all = (await files.list()).filter(({ kind }) => kind === 'file');
  const small =
    all.length <= WHOLE_WORKSPACE.files &&
    sum(all.map(({ size }) => size)) <= WHOLE_WORKSPACE.bytes;
  const log = JSON.stringify(entries);
  const wanted = small
    ? all
    : all.filter(({ path }) => log.includes(JSON.stringify(path).slice(1, -1)));
  checkSuiteSize(wanted);
  const start = new Map<string, Uint8Array>();
  for (const { path } of wanted) start.set(path, await files.read(path));
  for (const { path, before } of changes) {
    if (before) start.set(path, before);
    else start.delete(path);
  }
  return Object.fromEntries(start);
}

function fileCheck({ path, after }: Revision, start: FileSet): Check {
  if (!after) return { absent: path };
  const [source] = Object.entries(start).find(([, data]) => sameBytes(data, after)) ?? [];
  return source === undefined
    ? { file: path, equals: new TextDecoder().decode(after) }
    : { file: path, same_as: source };
}

/** The figures of the last reply or, failing those, the words that it took from the files. */
function factChecks(entries: readonly Entry[]): Check[] {
  const answered = entriesOf(entries, 'end').at(-1)?.reason === 'answered';
  const words = (text: string) => text.toLowerCase().match(/\d+(?:[.,:]\d+)*|\p{L}+/gu) ?? [];
  const asked = new Set(entriesOf(entries, 'user').flatMap(({ text }) => words(text)));
  const seen = new Set(
    [
      ...entriesOf(entries, 'result').map(({ content }) => content),
      ...entriesOf(entries, 'briefing').flatMap(({ attachments }) =>
        attachments.map(({ text }) => text),
      ),
    ].flatMap(words),
  );
  const reply = answered ? lastReply(entries) : '';
  const fresh = [...new Set(reply.match(/\d+(?:[.,:]\d+)*|\p{L}{3,}/gu))].filter(
    (word) => !asked.has(word.toLowerCase()),
  );
  const figures = fresh.filter((word) => /\d/.test(word)).slice(0, MOST_FACTS);
  const quoted = fresh.filter((word) => seen.has(word.toLowerCase()));
  const [longest = NO_FACT] = (quoted.length > 0 ? quoted : fresh).toSorted(
    (a, b) => b.length - a.length,
  );
  const exactly = (figure: string) =>
    `(?<!\\d)${figure.replaceAll('.', '\\.').replace(/,(?=\d{3})/g, ',?')}(?!\\d)`;
  return (figures.length > 0 ? figures.map(exactly) : [longest]).map((answer) => ({ answer }));
}

/**
 * A task that replays a chat on the files as they were before it, and expects what happened in it.
 * `revisions` are those of its turns, in order.
 */
export async function taskFromChat(
  entries: readonly Entry[],
  files: ReadableFiles,
  revisions: Revision[],
): Promise<Task> {
  const turns = entriesOf(entries, 'user').map(({ text }) => text);
  const [first] = turns;
  if (first === undefined) throw new Error('This chat has no messages yet. Send one first.');
  const net = new Map<string, Revision>();
  for (const { path, before, after } of revisions)
    net.set(path, { before, ...net.get(path), path, after });
  const start = await startingFiles(entries, files, [...net.values()]);
  const changes = [...net.values()].filter(({ before, after }) => !sameBytes(before, after));
  const endsInChange = entriesOf(currentTurn(entries), 'result').some(
    ({ changes }) => changes?.length,
  );
  const checks = [
    ...changes.map((change) => fileCheck(change, start)),
    ...(endsInChange && changes.length > 0 ? [] : factChecks(entries)),
  ];
  const name =
    excerpt(first, 40)
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join('-') ?? 'chat';
  return outcomeTask(name, { turns, may_change: changes.map(({ path }) => path), checks }, start);
}
