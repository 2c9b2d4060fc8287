import type { Reply } from '../core/model';
import { sum } from '../core/sum';
import type { Codec } from './codec';
import type { Draft } from './draft';
import { sharedStart, type Candidate, type Scores } from './runtime';
import type { Sampler } from './sampler';

/** Stands for the token after an option that has no more of its own. */
const ENDED = -1;
/** An option this far below the best has odds of less than one in a billion. */
const SPREAD = 21;

async function rank(scores: Scores, branches: Set<number>): Promise<Candidate[]> {
  if (!branches.has(ENDED)) return scores.likeliest((token) => branches.has(token), SPREAD);
  // An option may be followed by anything, so its end scores as the best token of no longer option.
  const [end] = await scores.likeliest((token) => !branches.has(token), 0);
  const longer = await scores.likeliest((token) => branches.has(token), SPREAD);
  return [...longer, { token: ENDED, logit: end?.logit ?? -Infinity }].sort(
    (a, b) => b.logit - a.logit,
  );
}

/** Has the model pick an option. It is run only where the options that are left differ. */
export async function choose(
  draft: Draft,
  codec: Codec,
  sample: Sampler,
  lead: string,
  options: string[],
): Promise<Pick<Reply, 'text' | 'finish' | 'odds'>> {
  if (!options.length) throw new Error('A choice needs at least one option.');
  const encoded = await codec.encode(options.map((option) => [lead + option]));
  const odds = options.map(() => 1 / options.length);
  let left = encoded.map((tokens, index) => ({ tokens, index }));
  let [at, mass] = [0, 1];
  for (;;) {
    const shared = sharedStart(left.map(({ tokens }) => tokens));
    draft.add(shared.slice(at), 'forced');
    at = shared.length;
    const branchOf = ({ tokens }: (typeof left)[number]) => tokens[at] ?? ENDED;
    const branches = new Set(left.map(branchOf));
    if (branches.size === 1)
      return { text: options[left[0]?.index ?? 0] ?? '', finish: 'stop', odds };
    if (draft.room <= 0) return { text: '', finish: 'length' };
    const scores = await draft.score({ wanted: [...branches].filter((token) => token !== ENDED) });
    if (!scores) return { text: '', finish: 'aborted' };

    const ranked = await rank(scores, branches);
    const best = ranked[0]?.logit ?? 0;
    const weights = new Map(ranked.map(({ token, logit }) => [token, Math.exp(logit - best)]));
    const total = sum(weights.values());
    const share = (branch: number) => (mass * (weights.get(branch) ?? 0)) / total;
    const sizes = new Map<number, number>();
    for (const branch of left.map(branchOf)) sizes.set(branch, (sizes.get(branch) ?? 0) + 1);
    for (const option of left)
      odds[option.index] = share(branchOf(option)) / (sizes.get(branchOf(option)) ?? 1);

    const picked = await sample(
      { ...scores, likeliest: () => Promise.resolve(ranked) },
      () => true,
    );
    left = left.filter((option) => branchOf(option) === picked);
    mass = share(picked);
    if (picked !== ENDED) {
      draft.add([picked], 'generated');
      at++;
    }
  }
}
