import { entriesOf, succeeded, type Entry, type EntryOf } from '../../core/entry';
import { noUsage, type Usage } from '../../core/model';
import type { Session } from '../../core/session';
import { sum } from '../../core/sum';
import { baseArguments, baseName, type Tool } from '../../core/tool';
import { numberIn } from '../calls/coerce';
import { unlogged } from './confine';
import { isCrashResult } from '../calls/pending';

type Spent = NonNullable<EntryOf<'result'>['delegated']>;

/** A call of this chat: its tool's names, and the amounts that it may have moved. */
export type PastCall = Spent['calls'][number];

function pastCall({ agent }: Session, { tool: name, args, status }: EntryOf<'result'>): PastCall {
  const tool: Pick<Tool, 'name' | 'base' | 'renames'> = agent.tools.find(
    (other) => other.name === name,
  ) ?? { name };
  const took = succeeded(status) || status === 'unknown';
  const numbers = Object.entries(took ? { ...baseArguments(tool, args), ...args } : {}).flatMap(
    ([key, value]) => {
      const number = numberIn(value);
      return number === undefined ? [] : [[key, number] as const];
    },
  );
  return { names: [...new Set([name, baseName(tool)])], numbers: Object.fromEntries(numbers) };
}

function tokensOf(entry: Entry): number {
  // A tool that asks the model itself, not through a delegated turn, reports what it used.
  if (entry.type === 'result' && !entry.delegated) {
    const { reused, prefilled, generated, forced } = {
      ...noUsage,
      ...Object(entry.details?.usage),
    } as Usage;
    return reused + prefilled + generated + forced;
  }
  if (entry.type !== 'assistant' && entry.type !== 'decision') return 0;
  const { prefilled, generated, forced } = entry.usage;
  return (entry.type === 'assistant' ? entry.promptTokens : prefilled) + generated + forced;
}

const together = (parts: Spent[]): Spent => ({
  tokens: sum(parts, ({ tokens }) => tokens),
  calls: parts.flatMap(({ calls }) => calls),
});

/** What the work delegated by the running call has used so far. */
export const spentByChildren = (session: Session): Spent =>
  together(unlogged(session).children.map(spent));

/** Calls and tokens over the whole chat, delegated work included. */
export function spent(session: Session): Spent {
  const { entries } = session.log;
  const results = entriesOf(entries, 'result');
  return together([
    {
      tokens: sum(entries, tokensOf),
      calls: results.map((result) => pastCall(session, result)),
    },
    ...results.flatMap(({ delegated }) => delegated ?? []),
    spentByChildren(session),
  ]);
}

export const RESUMED = { by: 'user', subject: 'The turn', outcome: 'resumed' };

/** Nothing ran in the time before such an entry. */
const endsPause = (entry: Entry): boolean =>
  entry.type === 'user' ||
  (entry.type === 'end' && entry.reason === 'interrupted') ||
  (entry.type === 'audit' && entry.by === RESUMED.by && entry.outcome === RESUMED.outcome) ||
  isCrashResult(entry);

/** The time that the chat's turns have taken, without the time spent waiting for the user. */
export function workedMs(session: Session): number {
  const now = Date.now();
  let worked = 0;
  let since: number | undefined;
  for (const entry of session.log.entries) {
    if (since !== undefined && !endsPause(entry)) worked += entry.at - since;
    if (entry.type === 'result') worked -= entry.waitedMs ?? 0;
    const open = entry.type !== 'end' && (since !== undefined || endsPause(entry));
    since = open ? entry.at : undefined;
  }
  const { waitedMs, waitingSince = now } = unlogged(session);
  return worked + (now - (since ?? now)) - waitedMs - (now - waitingSince);
}
