import { once } from 'node:events';
import { createServer } from 'node:http';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { composer, openApp, serveApp, submit, turnEnded } from '../support/browser';
import { designer } from '../support/design-page';

const script = (name, source, fields = {}) => ({
  kind: 'script',
  name,
  description: 'A test.',
  script: source,
  ...fields,
});

const AGENT = {
  name: 'worker',
  tools: [
    'bash',
    'process',
    'sql',
    script('evaluate', 'return await (0, eval)(input.code)', {
      parameters: { code: { type: 'string' } },
    }),
    script('spin', 'for (;;);', { timeout_ms: 300 }),
    script('backtrack', '/(a+)+$/.test("a".repeat(60) + "b")', { timeout_ms: 300 }),
  ],
};

let app, site, page, ui;
beforeAll(async () => {
  // A host that sends no policy, so that the sandbox is all that holds.
  site = await serveApp({ plain: true, base: '/deep/path/' });
  app = await openApp({ webgpu: false, url: site.url });
  ({ page } = app);
  ui = designer(page);
  await page.getByLabel('Files to add').setInputFiles('tests/fixtures/tables/exported.csv');
  await page.getByText(/^Added /).waitFor();
  await ui.install(AGENT);
  await ui.install({ ...AGENT, name: 'hasty', limits: { shell_seconds: 0.3 } });
  await ui.chatAs('worker');
});
afterEach(() => expect(app.errors).toEqual([]));
afterAll(async () => {
  await app?.close();
  site?.close();
});

const bash = (command, ...answers) => ui.tool('bash', { command }, ...answers);

test('the shell has sql and js, and its writes are approved, journalled and undone like any other', async () => {
  const made = await bash(
    'sql --no-header "SELECT sum(net_amount) FROM exported" | js "Math.round(input) + 1" | tee total.txt',
  );
  expect(made).toContain('Created total.txt\n3736');
  expect(await bash('rm total.txt', ['Deletes 1 item', 'Deny'])).not.toContain('Deleted');
  expect(await bash('echo 1 > total.txt', ['Overwrites 1 file', 'Allow'])).toContain(
    'Edited total.txt',
  );
  expect(await bash('mv total.txt sum.txt')).toContain('Moved total.txt to sum.txt');
  await ui.button('Undo', ui.group('Changes').last()).click();
  await ui.button('Redo').waitFor();
  expect(await bash('ls')).toContain('exported.csv\ntotal.txt');
});

test('a background job runs beside other calls until it is stopped', async () => {
  await ui.tool('process', { action: 'start', command: 'echo $((40 + 2)); sleep 25' });
  expect(await bash('grep -c Quay exported.csv | sed s/$/th/')).toContain('1th');
  expect(await ui.tool('process', { action: 'read', cursor: 0 })).toContain('Job 1 is running\n42');
  expect(await ui.tool('process', { action: 'stop' })).toContain('Job 1 was stopped');
});

test('sandboxed code reaches no network, DOM or storage', async () => {
  const requests = [];
  const server = createServer((request, response) =>
    response.end(String(requests.push(request.url))),
  ).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const url = `http://127.0.0.1:${server.address().port}`;
  const names =
    `fetch XMLHttpRequest WebSocket EventSource importScripts Worker postMessage navigator location
    document window self indexedDB localStorage caches WebAssembly process require`.split(/\s+/);
  const code = `(async () => {
    const scopes = [globalThis, files.read.constructor('return this')(), console.log.constructor('return this')()];
    const found = ${JSON.stringify(names)}.filter((name) => scopes.some((scope) => name in scope));
    await import('${url}/module.js').then(() => found.push('import'), () => {});
    return 'Reached ' + found.length + ' things ' + found;
  })()`;
  try {
    expect(await ui.tool('evaluate', { code })).toContain('Reached 0 things');
    const output = await bash(
      `curl ${url}/a; wget ${url}/b; js "fetch('${url}/c')"; echo x > /dev/tcp/127.0.0.1/${server.address().port}`,
    );
    expect(output).toMatch(/There is no network.*'fetch' is not defined/s);
    await page.evaluate((address) => fetch(address, { mode: 'no-cors' }), `${url}/from-the-page`);
    expect(requests).toEqual(['/from-the-page']);
  } finally {
    server.close();
  }
});

test('endless recursion and allocation are stopped', async () => {
  expect(await ui.tool('evaluate', { code: 'const f = () => f() + 1; f()' })).toMatch(
    /stack overflow/i,
  );
  expect(
    await ui.tool('evaluate', { code: 'const a = []; for (;;) a.push(new Uint8Array(1e7))' }),
  ).toContain('memory limit');
  expect(await bash('s=0123456789; while :; do s=$s$s; done')).toContain('Stopped at a limit');
  expect(await ui.tool('sql', { query: 'SELECT randomblob(999999999)' })).toContain('memory limit');
});

const ENDLESS =
  'WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT max(i) FROM n';

test.each([
  ['bash', { command: 'while :; do :; done' }],
  ['sql', { query: ENDLESS }],
])('the page answers while an endless %s runs, and Stop ends it', async (name, args) => {
  await submit(page, `/tool ${name} ${JSON.stringify(args)}`);
  await ui.button('Stop').waitFor();
  await composer(page).pressSequentially('still here', { delay: 40 });
  expect(await composer(page).inputValue()).toBe('still here');
  await ui.button('Stop').click();
  await turnEnded(page, 15_000);
});

test('an endless loop, query or regex is stopped at its deadline, and the next call works', async () => {
  await ui.chatAs('hasty');
  for (const [name, args] of [
    ['bash', { command: 'while :; do :; done' }],
    ['sql', { query: ENDLESS }],
    ['spin', {}],
    ['backtrack', {}],
  ]) {
    expect(await ui.tool(name, args)).toContain('Stopped after 0.3 seconds');
  }
  expect(await ui.tool('evaluate', { code: '6 * 707' })).toContain('4242');
});
