import { currentTurn, entriesOf, type Entry } from '../core/entry';
import type { Call } from '../core/model';

const spelled = ({ name, args }: Call) => JSON.stringify([name, Object.entries(args).sort()]);

/** The results that this very call had earlier in the turn, with no change to any file since. */
export function earlierResults(entries: readonly Entry[], call: Call) {
  const turn = currentTurn(entries);
  const calls = entriesOf(turn, 'assistant').flatMap((entry) => entry.calls);
  const results = entriesOf(turn, 'result');
  const changed = results.findLastIndex(({ changes }) => changes?.length);
  return results.filter((_, index) => {
    const earlier = calls[index];
    return index >= changed && earlier && spelled(earlier) === spelled(call);
  });
}
