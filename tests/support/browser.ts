import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';
import sirv from 'sirv';
import { siteHandler } from '../../src/cli/site';
import { serveOnLoopback } from './loopback';

export const appFolder = join(process.env.THIMBLE_DIST ?? 'dist', 'app');

const QUIET = ['--disable-background-networking', '--disable-component-update', '--disable-sync'];
const WEBGPU = ['--enable-unsafe-webgpu', '--use-webgpu-adapter=swiftshader'];

function findChromium() {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, 'chromium'));
  const found = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!found) throw new Error('Put chromium on PATH, or name it in CHROMIUM.');
  return found;
}

/** Serves a build on loopback, under `base`. A `plain` host sends none of our headers. */
export async function serveApp({ folder = appFolder, base = '/', port = 0, plain = false } = {}) {
  if (!existsSync(folder)) throw new Error(`${folder} is missing. Run npm run build.`);
  const files = plain ? sirv(folder, { dev: true }) : siteHandler(folder);
  const server = await serveOnLoopback((request, response) => {
    if (!request.url.startsWith(base)) return response.writeHead(404).end();
    request.url = request.url.slice(base.length - 1);
    files(request, response);
  }, port);
  return { ...server, url: server.url + base };
}

/** Resolves once the first screen is there, as after a reload. */
export const appReady = (page) => page.getByRole('main').waitFor();

/**
 * Opens the production build in Chromium. `url` names a server of your own, `profile` a folder that
 * outlives the browser, and `prepare(context)` runs before the first page loads. Other options are
 * Playwright's. `errors` collects what any page of the context throws.
 */
export async function openApp({
  url,
  profile,
  prepare,
  webgpu = true,
  args = [],
  ...options
} = {}) {
  const server = url ? undefined : await serveApp();
  const launch = {
    executablePath: findChromium(),
    args: [...QUIET, ...(webgpu ? WEBGPU : []), ...args],
  };
  // Filling the offline cache costs seconds, so only the tests that ask for it pay.
  const settings = { viewport: { width: 1440, height: 900 }, serviceWorkers: 'block', ...options };
  const browser = profile ? undefined : await chromium.launch(launch);
  const context = await (browser?.newContext(settings) ??
    chromium.launchPersistentContext(profile, { ...launch, ...settings }));
  const close = async () => {
    await (browser ?? context).close();
    server?.close();
  };
  const errors = [];
  context.on('weberror', (error) => errors.push(error.error().message));
  try {
    await prepare?.(context);
    const page = await context.newPage();
    await page.goto(url ?? server.url);
    await appReady(page);
    return { page, context, url: url ?? server.url, errors, close };
  } catch (error) {
    await close();
    throw new Error([error.message, ...errors].join('\n'), { cause: error });
  }
}

/** Shows 'chat', 'models', 'agents', 'skills', 'lab' or 'device', at any width. */
export async function goTo(page, name) {
  await page.evaluate((hash) => (location.hash = hash), `#/${name}`);
  await page.locator(`main[data-page="${name}"]`).waitFor();
}

export const composer = (page) => page.getByRole('textbox', { name: 'Message', exact: true });

export const conversation = (page) => page.getByRole('region', { name: 'Conversation' });

/** Types and sends a message or a command, without waiting for the turn. */
export async function submit(page, text) {
  await composer(page).fill(text);
  await page.getByRole('button', { name: 'Send', exact: true }).click();
}

export const turnEnded = (page, timeout = 60_000) =>
  page.locator('[data-busy="false"]').waitFor({ timeout });

/** Sends a message or a command, and waits until its turn has ended. */
export async function send(page, text, timeout) {
  await submit(page, text);
  await turnEnded(page, timeout);
}
