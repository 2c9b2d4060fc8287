import type { Agent } from '../core/agent';
import type { Entry, EntryOf } from '../core/entry';
import type { Model } from '../core/model';
import { writeLedger } from './ledger';
import type { Measured } from './meter';
import { amendments, outlastsCompaction } from './project';
import { turnStart } from './turns';

export type Compaction = Omit<EntryOf<'compact'>, 'at'>;

interface Setting {
  agent: Agent;
  model: Model;
}

/** Tokens in the prompt, apart from the ledger, once it stands for all before `keepFrom`. */
function remaining(entries: readonly Entry[], measured: Measured, keepFrom: number): number {
  const opener = turnStart(entries, keepFrom);
  return measured.sources.reduce((sum, { entry: index }, i) => {
    const entry = entries[index];
    if (!entry || entry.type === 'compact') return sum;
    const stays = index >= keepFrom || outlastsCompaction(entry, index, opener);
    return stays ? sum + (measured.tokens[i] ?? 0) : sum;
  }, measured.meter.fixed);
}

/** The ledger takes under half of the room in which the chat works, so that compactions stay apart. */
export function ledgerRoom({ budget, meter }: Measured): number {
  const taken = meter.skills.reduce((sum, { tokens }) => sum + tokens, meter.fixed);
  const least = Math.min(budget.ledger / 2, (budget.input - taken) * 0.3);
  return Math.floor(Math.min(budget.ledger, Math.max(least, (budget.compactAt - taken) * 0.45)));
}

/** A compaction must free this much to be worth its re-prefill. */
export const leastGain = ({ budget }: Measured): number => budget.compactAt / 8;

export const compactionAt = async (
  entries: readonly Entry[],
  keepFrom: number,
  tokens: number,
  setting: Setting,
): Promise<Compaction> => ({
  type: 'compact',
  keepFrom,
  ledger: await writeLedger(entries, keepFrom, tokens, setting),
});

/**
 * Keeps the current turn whole if that leaves room, and else its last steps. It cuts only where a
 * turn or a step begins, so that no call is parted from its result.
 */
export async function planCompaction(
  entries: readonly Entry[],
  measured: Measured,
  setting: Setting,
): Promise<Compaction> {
  const { budget } = measured;
  const { keepFrom: earliest } = amendments(entries);
  const turn = turnStart(entries);
  const starts = (type: Entry['type'], from: number) =>
    entries.flatMap((entry, index) => (entry.type === type && index >= from ? [index] : []));
  const steps = starts('assistant', Math.max(turn, earliest));
  const room = ledgerRoom(measured);
  const left = (cut: number) => remaining(entries, measured, cut);

  const whole = await compactionAt(entries, Math.max(turn, earliest), room, setting);
  const ledger = await setting.model.count(whole.ledger);
  const roomy = left(whole.keepFrom) + ledger <= budget.compactAt - leastGain(measured);
  const cuts = roomy || steps.length < 2 ? starts('user', earliest) : steps;
  const last = cuts.at(-1);
  if (last === undefined) return whole;
  const most = Math.min(left(last) + budget.recent, budget.input - ledger);
  const keepFrom = cuts.find((cut) => left(cut) <= most) ?? last;
  return keepFrom === whole.keepFrom ? whole : compactionAt(entries, keepFrom, room, setting);
}
