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
