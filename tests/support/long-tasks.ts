/** A `prepare` for `openApp` that records how long each long task of the main thread takes. */
export const watchTasks = (context) =>
  context.addInitScript(() => {
    window.tasks = [];
    new PerformanceObserver((list) => {
      for (const { duration } of list.getEntries()) window.tasks.push(duration);
    }).observe({ type: 'longtask', buffered: true });
  });

/** The longest task since the last call. The browser reports none under 50 ms. */
export async function longestTask(page) {
  await page.waitForTimeout(300);
  return page.evaluate(() => Math.max(0, ...window.tasks.splice(0)));
}
