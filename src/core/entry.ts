import type { Change } from './files';
import type { Call, Usage, Verbatim } from './model';
import type { Details } from './tool';

export type ExitReason =
  | 'answered'
  /** The agent could not do what was asked, and says so. */
  | 'gave_up'
  | 'stopped'
  /** The page closed or crashed during the turn. */
  | 'interrupted'
  | 'cut_off'
  | 'out_of_room'
  | 'thrashing'
  | 'too_many_steps'
  | 'repeating'
  | 'call_limit'
  | 'token_limit'
  | 'time_limit'
  | 'blocked'
  | 'model_failed';

/** Something that the harness put before the model along with a message. */
export interface Attachment {
  kind: 'map' | 'file' | 'passages' | 'table' | 'missing' | 'fact' | 'earlier';
  path?: string;
  text: string;
}

/** Entries are never changed or removed, so an entry's index in the log names it. */
export type EntryBody =
  /** Opens a turn. `turn` names its changes in the journal. */
  | { type: 'user'; text: string; turn: string; agent: string; model: string; readOnly?: boolean }
  /** Belongs to the user entry before it. */
  | { type: 'briefing'; attachments: Attachment[] }
  /** A side question and its answer. It is shown to the user and never enters a prompt. */
  | {
      type: 'decision';
      question: string;
      answer: string;
      usage: Usage;
      /** The question as the model read it, then the words that its answer was made to start with. */
      prompt?: string;
    }
  | {
      type: 'assistant';
      text: string;
      calls: Call[];
      verbatim?: Verbatim;
      usage: Usage;
      /** Tokens in the prompt that this answers. */
      promptTokens: number;
    }
  /** Written before a call with effects runs: if no result follows, its outcome is unknown. */
  | { type: 'started'; tool: string }
  /** Answers the first call of the last assistant entry that has no result yet. */
  | {
      type: 'result';
      /** The tool and its arguments after aliases were resolved. */
      tool: string;
      args: Record<string, unknown>;
      /** `invalid` never reached the tool; `unknown` may or may not have taken effect. */
      status: 'ok' | 'note' | 'error' | 'invalid' | 'denied' | 'unknown';
      /** Exactly what the model saw. */
      content: string;
      /** The whole output, when `content` is only its first page. */
      full?: string;
      details?: Details;
      changes?: Change[];
      /** Never cleared. */
      keep?: boolean;
      /** Time spent waiting for the user. */
      waitedMs?: number;
      /** What work delegated by this call used, so that limits and rules on totals count it. */
      delegated?: { tokens: number; calls: { names: string[]; numbers: Record<string, number> }[] };
    }
  /** The harness sends the reply before it back to the model. */
  | { type: 'nudge'; text: string }
  | { type: 'skill'; name: string; text: string; by: 'user' | 'model' | 'harness' }
  | { type: 'unload'; name: string }
  /** From here on each listed entry is shown as its stub. */
  | { type: 'clear'; stubs: { entry: number; text: string }[] }
  /** From here on `ledger` stands for the entries before `keepFrom`. */
  | { type: 'compact'; keepFrom: number; ledger: string }
  /** A decision by a rule, a hook or the user. It never enters a prompt. */
  | { type: 'audit'; by: string; subject: string; outcome: string }
  /** Closes a turn. `notice` is what the harness tells the user, when the model's reply is not enough. */
  | { type: 'end'; reason: ExitReason; notice?: string };

export type Entry = EntryBody & { at: number };
export type EntryOf<Type extends Entry['type']> = Extract<Entry, { type: Type }>;

/** Whether a call with this status did its work, even if that found nothing. */
export const succeeded = (status?: EntryOf<'result'>['status']): boolean =>
  status === 'ok' || status === 'note';

export interface ChatLog {
  readonly entries: readonly Entry[];
  /** Resolves once the entry is stored and in `entries`. */
  append(entry: EntryBody): Promise<void>;
}

/** A log that lasts as long as the program, for the command line, the lab and delegated work. */
export function memoryLog(
  onAppend?: (entry: Entry) => void,
  start: readonly Entry[] = [],
): ChatLog {
  const entries = [...start];
  return {
    entries,
    append(body) {
      const entry = { ...body, at: Date.now() };
      entries.push(entry);
      onAppend?.(entry);
      return Promise.resolve();
    },
  };
}

export const entriesOf = <Type extends Entry['type']>(entries: readonly Entry[], type: Type) =>
  entries.filter((entry): entry is EntryOf<Type> => entry.type === type);

/** The entries from the last user message on. */
export const currentTurn = (entries: readonly Entry[]): readonly Entry[] =>
  entries.slice(
    Math.max(
      0,
      entries.findLastIndex((entry) => entry.type === 'user'),
    ),
  );

/** What the user is told at the end of the last turn. */
export function lastReply(entries: readonly Entry[]): string {
  const turn = currentTurn(entries);
  const last = turn.findLast(({ type }) => ['assistant', 'result', 'nudge'].includes(type));
  const text = last?.type === 'assistant' ? last.text : '';
  return [text, entriesOf(turn, 'end').at(-1)?.notice].filter(Boolean).join('\n\n');
}

/** Everything before the current turn. */
export const earlierTurns = (entries: readonly Entry[]): readonly Entry[] =>
  entries.slice(0, entries.length - currentTurn(entries).length);

/** The turn before the current one. */
export const previousTurn = (entries: readonly Entry[]): readonly Entry[] =>
  currentTurn(earlierTurns(entries));
