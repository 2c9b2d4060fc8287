import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { seriousFindings } from '../support/axe';
import { goTo, openApp, serveApp } from '../support/browser';
import { button, fileInTree, readyOffline, temporaryFolder } from '../support/device';
import { useLazyParts } from '../support/lazy-parts';

test('from a bare static host and a sub-path, it installs, then starts cold with no server or network', async () => {
  const site = await serveApp({ base: '/some/where/', plain: true });
  onTestFinished(site.close);
  const options = { url: site.url, profile: temporaryFolder(), serviceWorkers: 'allow' };
  const first = await openApp(options);
  onTestFinished(first.close);
  await readyOffline(first.page);
  const session = await first.context.newCDPSession(first.page);
  expect((await session.send('Page.getAppManifest')).errors).toEqual([]);
  expect((await session.send('Page.getInstallabilityErrors')).installabilityErrors).toEqual([]);
  await session.send('Network.clearBrowserCache');
  await first.close();
  site.close();

  const { page, errors, close } = await openApp({ ...options, offline: true });
  onTestFinished(close);
  const refusals = [];
  page.on(
    'console',
    (line) => /Content Security Policy/.test(line.text()) && refusals.push(line.text()),
  );
  await useLazyParts(page);
  expect([errors, refusals]).toEqual([[], []]);

  // This host sent no policy, so the workers can have theirs only from the service worker.
  const policies = await page.evaluate(
    (urls) =>
      Promise.all(
        urls.map(async (url) => (await fetch(url)).headers.get('content-security-policy')),
      ),
    page
      .workers()
      .map((worker) => worker.url())
      .filter((url) => !url.includes('/online/')),
  );
  expect(new Set(policies.map((policy) => /connect-src[^;]*/.exec(policy)[0]))).toEqual(
    new Set(["connect-src 'self' blob: data:"]),
  );
});

test('the installed app takes a file from "Open with", and shows the answer on persistent storage', async () => {
  const profile = temporaryFolder();
  const { page, context, url, close } = await openApp({ profile, webgpu: false });
  onTestFinished(close);
  const browser = await context.browser().newBrowserCDPSession();
  await browser.send('PWA.install', { manifestId: url, installUrlOrBundleUrl: url });
  await browser.send('PWA.changeAppUserSettings', { manifestId: url, displayMode: 'standalone' });
  const path = join(profile, 'minutes.md');
  writeFileSync(path, '# Minutes\n');
  await browser.send('PWA.launchFilesInApp', { manifestId: url, files: [path] });
  await fileInTree(page, 'minutes.md').waitFor();

  await goTo(page, 'device');
  const persisted = await page.evaluate(() => navigator.storage.persist());
  await page.getByText(persisted ? 'Storage is persistent' : 'The browser said no').waitFor();
  expect(await button(page, 'Ask the browser to keep it').count()).toBe(persisted ? 0 : 1);
  expect(await seriousFindings(page)).toEqual([]);
});
