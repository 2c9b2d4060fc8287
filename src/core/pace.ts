const SLICE_MS = 30;

/** Await the function that this gives between pieces of long work. Now and then it lets other tasks run. */
export function pacer(): () => Promise<void> {
  let since = performance.now();
  return async () => {
    if (performance.now() - since < SLICE_MS) return;
    await new Promise((resolve) => setTimeout(resolve));
    since = performance.now();
  };
}

/** Visits each item in turn, pausing often enough for the page to draw. */
export async function paced<Item>(items: Iterable<Item>, visit: (item: Item) => unknown) {
  const pause = pacer();
  for (const item of items) await pause().then(() => visit(item));
}
