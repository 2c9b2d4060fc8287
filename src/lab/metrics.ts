import { entriesOf, succeeded, type Entry, type EntryOf } from '../core/entry';
import { addUsage, noUsage } from '../core/model';

export interface Metrics {
  calls: number;
  /** Calls that repeat an earlier one of the same turn, with no change to the files in between. */
  redundant: number;
  /** Calls that never reached a tool. */
  invalid: number;
  /** Calls that a tool or a rule refused. */
  errors: number;
  /** Calls that were none of those three. */
  sound: number;
  /** Tokens of the system prompt and the tools, which every step pays for. */
  fixed: number;
  prefilled: number;
  /** Tokens of replies and side answers, chosen or forced. */
  generated: number;
  generateMs: number;
  compactions: number;
}

type Result = EntryOf<'result'>;

export const hasFailed = ({ status }: Result): boolean => !succeeded(status);

export function redundantCalls(entries: readonly Entry[]): Result[] {
  const seen = new Set<string>();
  return entries.filter((entry): entry is Result => {
    // Reading again is the right thing to do after these.
    if (entry.type === 'user' || entry.type === 'clear' || entry.type === 'compact') seen.clear();
    if (entry.type !== 'result') return false;
    const args = Object.entries(entry.args).sort(([a], [b]) => a.localeCompare(b));
    const key = JSON.stringify([entry.tool, args]);
    const again = seen.has(key);
    if (entry.changes?.length) seen.clear();
    seen.add(key);
    return again;
  });
}

export function metricsOf(entries: readonly Entry[], fixed: number): Metrics {
  const results = entriesOf(entries, 'result');
  const redundant = new Set(redundantCalls(entries));
  const invalid = results.filter(({ status }) => status === 'invalid').length;
  const usage = entries
    .flatMap((entry) => ('usage' in entry && entry.usage) || [])
    .reduce(addUsage, noUsage);
  return {
    calls: results.length,
    redundant: redundant.size,
    invalid,
    errors: results.filter(hasFailed).length - invalid,
    sound: results.filter((result) => !hasFailed(result) && !redundant.has(result)).length,
    fixed,
    prefilled: usage.prefilled,
    generated: usage.generated + usage.forced,
    generateMs: Math.round(usage.generateMs),
    compactions: entriesOf(entries, 'compact').length,
  };
}
