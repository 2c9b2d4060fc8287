import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { openApp, send, serveApp } from '../support/browser';
import { designer } from '../support/design-page';
import { addFiles, readyOffline, stored, temporaryFolder } from '../support/device';
import { useLazyParts } from '../support/lazy-parts';
import { noAids } from '../support/long-chat';
import { mirrorFolder, pickModel, useMirror } from '../support/mirror';

const TURN_MS = 400_000;
const MODEL_HOSTS = /^https:\/\/(huggingface\.co|raw\.githubusercontent\.com)\//;

// The smallest prompt that works, since these weights run on the processor.
const reader = {
  name: 'reader',
  system_prompt: 'Answer in one word.',
  tools: [],
  aids: noAids,
  limits: { steps: 1 },
};

/** The browser's own record, which also has the requests of workers and the service worker. */
function requestsIn(netLog) {
  const lines = readFileSync(netLog, 'utf8')
    .split('\n')
    .filter((line) => line.includes('"initiator"'));
  return lines.map((line) => JSON.parse(line.replace(/\]?,$/, '')).params).filter(({ url }) => url);
}

async function lastAnswer(page) {
  const entries = (await stored(page)).stores.entries.map(([, entry]) => entry);
  return entries
    .filter(({ type, promptTokens }) => type === 'assistant' && promptTokens)
    .sort((a, b) => a.at - b.at)
    .at(-1);
}

describe.skipIf(!mirrorFolder)('on real weights (needs THIMBLE_MIRROR)', () => {
  test('a chat requests only the app and the model, and then all works cold and offline', async () => {
    const site = await serveApp({ base: '/thimble/', plain: true });
    onTestFinished(site.close);
    const profile = temporaryFolder();
    const netLog = join(profile, 'network.json');
    const options = { url: site.url, profile, serviceWorkers: 'allow' };
    let mirror;
    const prepare = async (context) => (mirror = await useMirror(context));
    const first = await openApp({ ...options, prepare, args: [`--log-net-log=${netLog}`] });
    onTestFinished(first.close);
    await readyOffline(first.page);
    await pickModel(first.page, 'SmolLM2-135M');
    await designer(first.page).install(reader);
    await designer(first.page).chatAs('reader');
    await addFiles(first.page, { 'private.txt': 'not to be sent' });
    await send(first.page, 'The capital of France is?', TURN_MS);
    expect((await lastAnswer(first.page)).text).toContain('Paris');
    await first.close();
    site.close();

    // The browser's requests for itself have no initiator.
    const requests = requestsIn(netLog).filter(({ initiator }) => initiator !== 'not an origin');
    const own = requests.filter(({ url }) => url.startsWith(site.url));
    const weights = requests.filter(
      ({ url }) => MODEL_HOSTS.test(url) || url.startsWith(mirror.url),
    );
    expect(Math.min(own.length, weights.length)).toBeGreaterThan(3);
    expect(
      requests.filter((request) => !own.includes(request) && !weights.includes(request)),
    ).toEqual([]);
    expect(
      requests.filter(({ method, url }) => !/^(GET|HEAD)$/.test(method) || url.includes('?')),
    ).toEqual([]);

    const { page, errors, close } = await openApp({ ...options, offline: true });
    onTestFinished(close);
    await send(page, 'The capital of Italy is?', TURN_MS);
    expect((await lastAnswer(page)).text).toContain('Rome');
    await designer(page).chatAs('files');
    await useLazyParts(page);
    expect([...first.errors, ...errors]).toEqual([]);
  });
});
