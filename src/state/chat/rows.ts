import type { Entry, EntryOf } from '../../core/entry';
import type { Call } from '../../core/model';

export interface CallRow {
  kind: 'call';
  call: Call;
  agent: string;
  /** The reply that made the call. */
  step: number;
  /** False for a call by hand or by the harness, which answered no prompt. */
  byModel: boolean;
  started: boolean;
  audits: EntryOf<'audit'>[];
  result?: EntryOf<'result'>;
  cleared: boolean;
}

export interface EndRow {
  kind: 'end';
  /** Undefined while the turn runs, or if it was cut short. */
  entry?: EntryOf<'end'>;
  message: { index: number; entry: EntryOf<'user'> };
  /** Where the entries of the turn stop. */
  until: number;
  changed: boolean;
  /** Its next call has not begun, so going on would run it. */
  waiting?: boolean;
  step?: number;
  byModel?: boolean;
  reply: string;
}

export type NoteEntry = EntryOf<'nudge' | 'skill' | 'unload' | 'clear' | 'compact' | 'audit'>;

type RowBody =
  | { kind: 'user'; entry: EntryOf<'user'> }
  | { kind: 'briefing'; entry: EntryOf<'briefing'> }
  | { kind: 'decisions'; entries: EntryOf<'decision'>[] }
  | { kind: 'reply'; text: string }
  | { kind: 'note'; entry: NoteEntry; withdrawn?: string }
  | CallRow
  | EndRow;

export type Row = RowBody & { key: string; index: number };

/** The log as a person reads it: a call with its result, and one closing row for each turn. */
export function rowsOf(entries: readonly Entry[]): Row[] {
  const rows: Row[] = [];
  const answered = new Map<number, CallRow>();
  let open: CallRow[] = [];
  let turn: (Row & EndRow) | undefined;
  const add = <Body extends RowBody>(index: number, body: Body, part: number | string = '') => {
    const row = Object.assign(body, { index, key: `${index}.${part}` });
    rows.push(row);
    return row;
  };
  const closeTurn = () => turn && !turn.entry && rows.push(turn);

  entries.forEach((entry, index) => {
    // A turn that goes on after it ended has its closing row at the new end.
    if (turn?.entry && ['assistant', 'started', 'result', 'end'].includes(entry.type)) {
      rows.splice(rows.lastIndexOf(turn), 1);
      turn.entry = undefined;
    }
    const last = rows.at(-1);
    const [call] = open;
    switch (entry.type) {
      case 'user':
        closeTurn();
        open = [];
        add(index, { kind: 'user', entry });
        turn = {
          kind: 'end',
          key: `${index}.end`,
          index,
          message: { index, entry },
          until: index,
          changed: false,
          reply: '',
        };
        break;
      case 'briefing':
        if (entry.attachments.length > 0) add(index, { kind: 'briefing', entry });
        break;
      case 'decision':
        if (last?.kind === 'decisions') last.entries.push(entry);
        else add(index, { kind: 'decisions', entries: [entry] });
        break;
      case 'assistant': {
        if (entry.text.trim()) add(index, { kind: 'reply', text: entry.text });
        const agent = turn?.message.entry.agent ?? '';
        const byModel = entry.promptTokens > 0;
        const shared = {
          kind: 'call',
          agent,
          step: index,
          started: false,
          cleared: false,
        } as const;
        open = entry.calls.map((call, n) =>
          add(index, { ...shared, call, byModel, audits: [] }, n),
        );
        if (turn) Object.assign(turn, { step: index, reply: entry.text, byModel });
        break;
      }
      case 'started':
        if (call) call.started = true;
        break;
      case 'result':
        if (call) answered.set(index, Object.assign(call, { result: entry }));
        open.shift();
        if (turn && (entry.changes?.length || entry.status === 'unknown')) turn.changed = true;
        break;
      case 'audit':
        if (call) call.audits.push(entry);
        else add(index, { kind: 'note', entry });
        break;
      case 'nudge': {
        const withdrawn = takeReply(rows, turn?.step);
        add(index, { kind: 'note', entry, withdrawn });
        if (turn) turn.reply = '';
        break;
      }
      case 'end':
        if (turn) rows.push(Object.assign(turn, { entry }));
        break;
      case 'clear':
        for (const stub of entry.stubs) Object.assign(answered.get(stub.entry) ?? {}, CLEARED);
        add(index, { kind: 'note', entry });
        break;
      default:
        add(index, { kind: 'note', entry });
    }
    if (turn && (!turn.entry || entry.type === 'end')) {
      Object.assign(turn, { index, until: index + 1 });
    }
  });
  if (turn && open[0]) turn[open[0].started ? 'changed' : 'waiting'] = true;
  closeTurn();
  return rows;
}

const CLEARED = { cleared: true };

/** A reply that was sent back is not the answer, so it is folded into the note that says why. */
function takeReply(rows: Row[], step: number | undefined): string | undefined {
  const at = rows.findLastIndex((row) => row.kind === 'reply' && row.index === step);
  const [reply] = at < 0 ? [] : rows.splice(at, 1);
  return reply?.kind === 'reply' ? reply.text : undefined;
}
