import type { Entry } from '../core/entry';
import type { Model } from '../core/model';
import { paced } from '../core/pace';
import { isTodoResult } from '../core/todo';
import { excerpt } from '../core/wording';
import { fold } from '../formats/nearest';
import { coverage } from '../formats/relevance';
import { clip, fits } from './clip';
import type { Measured } from './meter';
import { cutPoint } from './paging';
import { amendments } from './project';
import { savedPath } from './saved';
import { turnsOf, turnStart, type Turn } from './turns';

const PASSAGE_LENGTH = 320;
/** Only this much of one message or result is searched, so that a huge one cannot stall the page. */
const SEARCHED_LENGTH = 200_000;
const LEAST_COVERAGE = 0.2;
const MOST_PASSAGES = 3;
/** If more passages than this match as well as the best, the message is about none of them. */
const MOST_ALIKE = 6;

interface Passage {
  entry: number;
  label: string;
  text: string;
  folded: string;
}

const known = new WeakMap<object, Passage[]>();

/** Cut after lines, else after sentences, so that a rule comes back whole. */
function split(whole: string): string[] {
  const text = whole.slice(0, SEARCHED_LENGTH);
  const parts: string[] = [];
  for (let at = 0; at < text.length;) {
    const window = text.slice(at, at + PASSAGE_LENGTH);
    const sentences = /^[^]{80,}(?:\n|[.!?] |[。！？])/.exec(window)?.[0].length;
    const last = at + PASSAGE_LENGTH >= text.length;
    const end = last
      ? text.length
      : sentences
        ? at + sentences
        : cutPoint(text, at, at + PASSAGE_LENGTH);
    parts.push(text.slice(at, end).trim());
    at = end;
  }
  return parts.filter(Boolean);
}

function passagesOf(entries: readonly Entry[], turn: Turn, current: Set<number>): Passage[] {
  const of = (entry: number, label: string, text: string, context = '') => {
    const key = entries[entry] ?? turn;
    const passages =
      known.get(key) ??
      split(text).map((part) => ({ entry, label, text: part, folded: fold(`${context} ${part}`) }));
    known.set(key, passages);
    return passages;
  };
  const asked = excerpt(turn.request, 100);
  return [
    ...of(turn.start, 'The user wrote', turn.request),
    ...turn.results
      .filter(({ index }) => current.has(index))
      .flatMap(({ index, result }) =>
        of(index, `${result.tool} gave (${savedPath(index)})`, result.content),
      ),
    // A reply such as "340" is found by the question that it answers.
    ...(turn.reply
      ? of(turn.reply.index, `To "${asked}" you replied`, turn.reply.text, asked)
      : []),
  ];
}

/** The results that no later change in the chat may have made untrue. */
function currentResults(turns: readonly Turn[]): Set<number> {
  const changed = new Set<string>();
  const current = new Set<number>();
  for (const { index, result } of turns.flatMap(({ results }) => results).reverse()) {
    const { path } = result.args;
    const stale =
      typeof path === 'string' && result.tool === 'read_file'
        ? changed.has(path)
        : changed.size > 0;
    if (result.status === 'ok' && !stale && !isTodoResult(result)) current.add(index);
    for (const change of result.changes ?? [])
      changed.add(change.path).add(change.from ?? change.path);
  }
  return current;
}

/** The passages of the chat that left the prompt and that the current message is about, if there are any. */
export async function recall(
  entries: readonly Entry[],
  message: string,
  { meter, budget }: Measured,
  model: Pick<Model, 'count'>,
): Promise<string | undefined> {
  const { stubs, keepFrom, compaction } = amendments(entries);
  // The briefing that follows may push out more.
  const soon = meter.total + budget.briefing;
  if (stubs.size === 0 && !compaction && soon < budget.clearAt) return undefined;
  const isGone = (entry: number) =>
    entry < keepFrom ||
    stubs.has(entry) ||
    soon >= (entries[entry]?.type === 'result' ? budget.clearAt : budget.compactAt);
  const tokens = budget.recall;
  const turns = turnsOf(entries, turnStart(entries));
  const current = currentResults(turns);
  const passages: Passage[] = [];
  await paced(turns, (turn) => passages.push(...passagesOf(entries, turn, current)));
  const scores = coverage(
    message,
    passages.map(({ folded }) => folded),
  );
  // What was found out about invoice 7 would only mislead a question about invoice 12.
  const numbers = (message.match(/\d+/g) ?? []).map(
    (digits) => new RegExp(`(?<!\\d)${digits}(?!\\d)`),
  );
  const ranked = passages
    .map((passage, i) => ({ passage, score: scores[i] ?? 0 }))
    .filter(({ passage: { entry, text, folded }, score }) => {
      if (score < LEAST_COVERAGE || !isGone(entry)) return false;
      const found = entries[entry]?.type !== 'user';
      if (found && numbers.length > 0 && !numbers.some((it) => it.test(folded))) return false;
      return text !== message.trim() && !compaction?.entry.ledger.includes(text);
    })
    .reverse()
    .sort((a, b) => b.score - a.score);

  const render = (chosen: Passage[]) =>
    [
      'From earlier in this chat (files may have changed since):',
      ...chosen.toSorted((a, b) => a.entry - b.entry).map(({ label, text }) => `${label}: ${text}`),
    ].join('\n');
  const [best, ...others] = ranked.slice(0, MOST_PASSAGES * 3);
  if (!best || (others[MOST_ALIKE - 1]?.score ?? 0) > best.score * 0.85) return undefined;
  const chosen = [best.passage];
  for (const { passage, score } of others) {
    if (chosen.length === MOST_PASSAGES || score < best.score * 0.7) break;
    if (chosen.some(({ text }) => text === passage.text)) continue;
    if (await fits(render([...chosen, passage]), tokens, model)) chosen.push(passage);
  }
  return clip(render(chosen), tokens, model);
}
