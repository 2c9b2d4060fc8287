import { once } from 'node:events';
import { createServer } from 'node:http';
import sirv from 'sirv';
import { goTo } from './browser';

export const mirrorFolder = process.env.THIMBLE_MIRROR;

/**
 * Serves a mirror on loopback. `requests` lists the paths asked for. While `intercept(request,
 * response)` is set and returns true, it has answered the request itself.
 */
export async function serveMirror(folder = mirrorFolder) {
  const files = sirv(folder, { dev: true });
  const server = createServer((request, response) => {
    mirror.requests.push(request.url);
    response.setHeader('access-control-allow-origin', '*');
    if (!mirror.intercept?.(request, response)) files(request, response);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  server.unref();
  const mirror = {
    url: `http://127.0.0.1:${server.address().port}`,
    requests: [],
    intercept: undefined,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
  return mirror;
}

/** Answers a browser context's requests to the model hosts from the mirror, until it closes. */
export async function useMirror(context, folder = mirrorFolder) {
  const mirror = await serveMirror(folder);
  // A redirect, as the real hosts send: a shard is too large to pass through the route quickly.
  await context.route(/^https:\/\/(huggingface\.co|raw\.githubusercontent\.com)\//, (route) => {
    const location = route.request().url().replace('https:/', mirror.url);
    return route.fulfill({
      status: 302,
      headers: { location, 'access-control-allow-origin': '*' },
    });
  });
  context.on('close', mirror.close);
  return mirror;
}

/** Does `work` on the Models page, and goes back to the page that was shown. */
export async function onModelsPage(page, work) {
  const shown = await page.locator('main').getAttribute('data-page');
  await goTo(page, 'models');
  await work();
  await goTo(page, shown);
}

/** The row of a model on the Models page, by its id or by MLC's name for it. */
export async function modelRow(page, name) {
  const id = name.replace(/-Instruct.*/, '');
  await page.locator('li[data-id]').first().waitFor();
  const more = page.getByRole('button', { name: 'Show all models' });
  if (await more.isVisible()) await more.click();
  return page.locator(`li[data-id="${id}"]`);
}

/** Waits until the picked model is loaded, and throws its message if it fails. */
async function modelReady(page, timeout = 300_000) {
  const card = page.locator('[data-status="ready"], [data-status="failed"]');
  await card.waitFor({ timeout });
  if ((await card.getAttribute('data-status')) === 'failed')
    throw new Error(await card.innerText());
}

/** Picks a model such as `SmolLM2-135M` through the Models page, and waits until it is loaded. */
export const pickModel = (page, id, { window } = {}) =>
  onModelsPage(page, async () => {
    const row = await modelRow(page, id);
    if (window) await row.getByRole('combobox').selectOption(String(window));
    await row.getByRole('button', { name: 'Use', exact: true }).click();
    await modelReady(page);
  });
