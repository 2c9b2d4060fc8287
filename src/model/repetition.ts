const LONGEST_PERIOD = 200;
const REPEATS = 4;
/** Short patterns are common in honest text, such as a row of zeros, so they get more room. */
const SHORTEST_RUN = 120;

/** Give it each item of a reply in turn. It returns true once the reply goes round in a circle. */
export function watchRepetition<Item>(): (item: Item) => boolean {
  const items: Item[] = [];
  const runs = new Array<number>(LONGEST_PERIOD + 1).fill(0);
  return (item) => {
    let circling = false;
    for (let period = 1; period <= Math.min(LONGEST_PERIOD, items.length); period++) {
      const run = items[items.length - period] === item ? (runs[period] ?? 0) + 1 : 0;
      runs[period] = run;
      circling ||= run + period >= Math.max(SHORTEST_RUN, period * REPEATS);
    }
    items.push(item);
    return circling;
  };
}
