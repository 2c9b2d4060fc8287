import { entriesOf, type Entry } from '../core/entry';
import { isTodoResult, todoLine, todosOf } from '../core/todo';
import { excerpt } from '../core/wording';
import { savedPath } from './saved';
import { PINNED, statementsOf } from './statements';
import { turnsOf, turnStart, type Turn } from './turns';

/** In the order of the ledger. The user's words come first, and change least between compactions. */
export const headings = {
  said: 'The user wrote (oldest first; the rules and facts still hold):',
  answers: 'The user answered:',
  summary: 'Summary:',
  replies: 'You replied:',
  read: 'Files read:',
  changed: 'Files changed:',
  todos: 'Still to do:',
  steps: 'Already done for the request below:',
};

export interface Line {
  section: keyof typeof headings;
  text: string;
  /** The heaviest lines are kept. */
  weight: number;
  /** For the user's words: the message, and the sentence's place in it. */
  of?: { message: number; position: number };
}

/** The question of the `decision` entry that holds the model's summary. */
export const SUMMARY = 'Summary of the chat so far';

const LONGEST_SENTENCE = 500;

/** The last `most` texts. The very latest outweigh a request that was carried out; the rest do not. */
const latest = (section: Line['section'], texts: string[], heavy: number, most: number): Line[] =>
  [...new Set(texts.toReversed())]
    .slice(0, most)
    .map((text, age) => ({ section, text, weight: age < heavy ? 5.5 : 1 }))
    .reverse();

function userLines(turns: Turn[], entries: readonly Entry[]): Line[] {
  return statementsOf(turns, entries).map(({ turn, position, text, weight }) => ({
    section: 'said',
    text:
      text.length <= LONGEST_SENTENCE || weight === PINNED
        ? text
        : `${excerpt(text, LONGEST_SENTENCE / 2)} (${savedPath(turn.start)}) `,
    weight,
    of: { message: turn.start, position },
  }));
}

function keptLines(results: Turn['results']): Line[] {
  return results
    .filter(({ result }) => result.keep && result.status === 'ok' && !isTodoResult(result))
    .map(({ result: { tool, content, details } }) => ({
      section: 'answers',
      text:
        details?.kind === 'answer'
          ? `${excerpt(String(details.question), 160)} ${excerpt(String(details.answer), LONGEST_SENTENCE)}`
          : `(${tool}) ${excerpt(content, LONGEST_SENTENCE)}`,
      weight: PINNED - 1,
    }));
}

function fileLines(results: Turn['results']): Line[] {
  const read = results.flatMap(({ result: { args, status, changes } }) =>
    status === 'ok' && !changes && typeof args.path === 'string' && !args.path.includes('://')
      ? [excerpt(args.path, 120)]
      : [],
  );
  const changed = results.flatMap(({ result: { changes = [] } }) => {
    const named = changes
      .slice(0, 3)
      .map(({ kind, path, from }) => (from ? `moved ${from} to ${path}` : `${kind} ${path}`));
    const more = changes.length > 3 ? ` and ${changes.length - 3} more` : '';
    return named.length > 0 ? [excerpt(named.join(', '), 200) + more] : [];
  });
  return [...latest('read', read.filter(Boolean), 3, 15), ...latest('changed', changed, 4, 25)];
}

/** All that a ledger might say about the entries before `keepFrom`. */
export function ledgerLines(entries: readonly Entry[], keepFrom: number): Line[] {
  const turns = turnsOf(entries, keepFrom);
  const results = turns.flatMap((turn) => turn.results);
  // The request of a turn that is still open stays in the prompt.
  const open = turns.at(-1)?.start === turnStart(entries, keepFrom) ? turns.pop() : undefined;
  const steps = (open?.results ?? []).map(
    ({ index, result: { tool, args, content } }) =>
      `${tool} ${excerpt(JSON.stringify(args), 70)}: ${excerpt(content, 50)} (${savedPath(index)})`,
  );
  const replies = turns.flatMap(({ request, reply }) =>
    reply ? [`To "${excerpt(request, 50)}": ${excerpt(reply.text, 140)}`] : [],
  );
  const summary = entriesOf(entries, 'decision').findLast(({ question }) => question === SUMMARY);
  const todos = entries.findLastIndex(isTodoResult) < keepFrom ? todosOf(entries) : [];
  return [
    ...userLines(turns, entries),
    ...keptLines(results),
    ...(summary ? [{ section: 'summary' as const, text: summary.answer, weight: 5.5 }] : []),
    ...latest('replies', replies, 2, 5),
    ...fileLines(results),
    ...todos.flatMap((item, i) =>
      item.done ? [] : [{ section: 'todos' as const, text: todoLine(item, i), weight: PINNED + 1 }],
    ),
    ...latest('steps', steps, 4, 12),
  ];
}
