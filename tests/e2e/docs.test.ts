import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { docPages, examplesIn } from '../support/doc-examples';
import { run } from '../support/installed';
import { startScriptedLlama } from '../support/scripted-llama';

const cli = resolve(process.env.THIMBLE_DIST ?? 'dist', 'cli.js');
const home = mkdtempSync(join(tmpdir(), 'thimble-docs-'));
let server;

beforeAll(async () => {
  for (const folder of ['books', 'club']) mkdirSync(join(home, folder));
  writeFileSync(join(home, 'books/orders.csv'), 'customer,net_amount\nAda,5\nAda,-2\nBo,4\n');
  writeFileSync(join(home, 'club/members.csv'), 'name,paid\nAda,yes\nBo,no\n');
  writeFileSync(join(home, 'my-agent.json'), '{"name": "mine", "aids": {"checks": false}}');
  for (const folder of ['suites/add-a-line', 'docs/examples'])
    cpSync(folder, join(home, folder), { recursive: true });
  server = await startScriptedLlama(() => 'Nobody.');
});
afterAll(() => (server.close(), rmSync(home, { recursive: true })));

const commands = docPages
  .filter((page) => !page.includes('benchmarks'))
  .flatMap(examplesIn)
  .flatMap(
    ({ body }) => body.replace(/\\\n\s*/g, '').match(/\bthimble (?:run|tool|eval) .*/g) ?? [],
  );

/** What each command prints, by a part of it. */
const PRINTS = {
  'jq length': /^3$/m,
  'GROUP BY 1': /Ada\W+3\b[^]*Bo\W+4\b/,
  save_to: /refunds\.csv/,
  'count(*)': /^2$/m,
  'thimble run': /Nobody/,
  'eval starter': /mine against files, on 20 tasks/,
  'add-a-line': /lists-forked against lists, on 10 tasks/,
};

test('every command in the docs has an expectation', () =>
  expect(commands).toHaveLength(Object.keys(PRINTS).length));

test.each(Object.entries(PRINTS))('the command with %s runs as written', async (part, printed) => {
  const line = commands.find((command) => command.includes(part));
  const script = `thimble() { node "${cli}" "$@"; }; ${line.replace('http://127.0.0.1:8080', server.url)}`;
  const env = { ...process.env, HOME: home };
  // A scripted model may well give up, which is not the example's fault.
  const { stdout } = await run('sh', ['-c', script], { cwd: home, env }).catch((failed) => failed);
  expect(stdout).toMatch(printed);
  if (part === 'save_to')
    expect(readFileSync(join(home, 'books/refunds.csv'), 'utf8')).toContain('Ada,-2');
});
