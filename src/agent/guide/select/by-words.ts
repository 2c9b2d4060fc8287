/** The files that hold the most of the rarer wanted terms, and those terms. */
export function bestHolders(wanted: string[], termsByPath: Map<string, Set<string>>) {
  const all = [...termsByPath];
  const holders = (term: string) => all.filter(([, terms]) => terms.has(term)).length;
  const telling = wanted
    .map((term) => ({ term, count: holders(term) }))
    .filter(({ count }) => count > 0 && count < all.length);
  const scores = all.map(([path, terms]) => ({
    path,
    score: telling.reduce(
      (sum, { term, count }) => sum + (terms.has(term) ? 1 + Math.log(all.length / count) / 10 : 0),
      0,
    ),
  }));
  const best = scores.reduce((most, { score }) => Math.max(most, score), 0);
  const paths = scores
    .filter(
      ({ score }) => score > 0 && Math.floor(score) === Math.floor(best) && score >= best * 0.85,
    )
    .map(({ path }) => path);
  return {
    paths,
    terms: telling
      .map(({ term }) => term)
      .filter((term) => termsByPath.get(paths[0] ?? '')?.has(term)),
  };
}
