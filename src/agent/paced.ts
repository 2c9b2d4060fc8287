const SLICE_MS = 30;

/** Visits each item in turn, pausing often enough for the page to draw and take a Stop. */
export async function paced<Item>(items: Iterable<Item>, visit: (item: Item) => unknown) {
  let since = performance.now();
  for (const item of items) {
    await visit(item);
    if (performance.now() - since < SLICE_MS) continue;
    await new Promise((resolve) => setTimeout(resolve));
    since = performance.now();
  }
}
