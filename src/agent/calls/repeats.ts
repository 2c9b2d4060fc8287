import { currentTurn, entriesOf, type Entry } from '../../core/entry';
import type { Call } from '../../core/model';

const spelled = ({ name, args }: Call) => JSON.stringify([name, Object.entries(args).sort()]);

/** The results that this very call had earlier in the turn, with no change by another call since. */
export function earlierResults(entries: readonly Entry[], call: Call) {
  const turn = currentTurn(entries);
  const calls = entriesOf(turn, 'assistant').flatMap((entry) => entry.calls);
  const results = entriesOf(turn, 'result');
  const isSame = (index: number) => !!calls[index] && spelled(calls[index]) === spelled(call);
  const changed = results.findLastIndex(({ changes }, index) => changes?.length && !isSame(index));
  return results.filter((_, index) => index > changed && isSame(index));
}
