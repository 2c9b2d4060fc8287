import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { get } from 'node:http';
import { connect } from 'node:net';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { appFolder } from '../support/browser';
import { run, startThimble } from '../support/installed';

const bin = join(appFolder, '../cli.js');
const server = await startThimble(bin);
const { port } = new URL(server.url);
afterAll(server.close);

const policyOf = async (path) =>
  (await fetch(server.url + path, { method: 'HEAD' })).headers.get('content-security-policy');

test('the page allows no inline, remote or evaluated script', async () => {
  expect(await policyOf('')).toContain("script-src 'self' 'wasm-unsafe-eval';");
  expect(await policyOf('')).toContain("default-src 'none'");
});

test('only the workers that fetch models may reach another host', async () => {
  const scripts = readdirSync(appFolder, { recursive: true }).filter((path) => /\.js$/.test(path));
  const policies = await Promise.all(scripts.map(policyOf));
  const online = scripts.filter((_, index) => /https?:/.test(policies[index]));
  expect(policies.every((policy) => policy.includes("connect-src 'self'"))).toBe(true);
  expect(online.map((path) => /(\w+)-worker/.exec(path)[1]).sort()).toEqual(['download', 'gpu']);
});

// Linux gives all of 127.0.0.0/8 to this computer, so a server on every address would answer here.
test.runIf(process.platform === 'linux')('it listens on 127.0.0.1 alone', async () => {
  const [error] = await once(connect(Number(port), '127.0.0.2'), 'error');
  expect(error.code).toBe('ECONNREFUSED');
});

test.each(['/../cli.js', '/%2e%2e/cli.js', '/assets/..%2f..%2fcli.js', '/%', '/%00', '/nothing'])(
  '%s is not found, and the server goes on',
  async (path) => {
    const [response] = await once(get({ host: '127.0.0.1', port, path }), 'response');
    expect(response.resume().statusCode).toBe(404);
    expect((await fetch(server.url)).status).toBe(200);
  },
);

test('a port that is taken is explained, and no other is tried', async () => {
  await expect(run(process.execPath, [bin, '--port', port])).rejects.toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringContaining(`Port ${port} is in use`),
  });
});
