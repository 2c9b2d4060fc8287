import { pacer } from '../core/pace';

/** Visits each item in turn, pausing often enough for the page to draw. */
export async function paced<Item>(items: Iterable<Item>, visit: (item: Item) => unknown) {
  const pause = pacer();
  for (const item of items) await pause().then(() => visit(item));
}
