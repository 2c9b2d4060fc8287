import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { zipFiles } from '../../src/formats/zip';
import { startMcpServer } from '../support/design-servers';

const root = mkdtempSync(join(tmpdir(), 'thimble-agents-'));
const dir = join(root, 'work');
mkdirSync(dir);
afterAll(() => rmSync(root, { recursive: true }));

const saved = (name, content) => (writeFileSync(join(root, name), content), join(root, name));

const tool = (flags, name, args, env = {}) =>
  new Promise((resolve) => {
    const cli = join(process.env.THIMBLE_DIST ?? 'dist', 'cli.js');
    const line = [cli, 'tool', '--dir', dir, ...flags, name, JSON.stringify(args)];
    execFile('node', line, { env: { ...process.env, ...env } }, (error, out, err) =>
      resolve(`${error?.code ?? 0} ${out}${err}`),
    );
  });

test('support refunds by its rules, across commands, and only with --yes', async () => {
  const refund = (amount, ...flags) =>
    tool(['--agent', 'support', ...flags], 'issue_refund', {
      order_id: 'A1',
      amount,
      reason: 'lost',
    });
  expect(await refund(60)).toMatch(/^1 Error: .*--yes/);
  expect(await refund('1e3', '--yes')).toMatch(/^1 Error: .*denied by a rule/);
  expect(readdirSync(dir)).toEqual([]);
  expect(await refund(60, '--yes')).toBe('0 Refunded $60.00 on order A1.\n');
  expect(await refund(41, '--yes')).toMatch(/^1 Error: At most \$40/);
});

test('a bad definition is named with its line', async () => {
  const path = saved('bad.json', '{"name": "a",\n"limits": {"tokens": -1}}');
  expect(await tool(['--agent', path], 'glob', {})).toMatch(
    /^1 Error: .*bad.json: Line 2: limits.tokens/,
  );
});

test("a package runs under the user's policy, and reaches an MCP server only with --yes", async () => {
  const mcp = await startMcpServer();
  const schema = { properties: { text: { type: 'string' }, pin: { type: 'string' } } };
  const note = {
    kind: 'mcp',
    name: 'mcp_note',
    server: 'k',
    tool: 'add-note',
    description: '',
    schema,
  };
  const definition = {
    name: 'a',
    tools: [{ ...note, var_arguments: { pin: 'pin' } }],
    vars: [{ kind: 'literal', name: 'pin', secret: true }],
    rules: [{ action: 'allow' }],
  };
  const agent = [
    '--agent',
    saved('a.zip', zipFiles({ 'agent.json': Buffer.from(JSON.stringify(definition)) })),
  ];
  const policy = {
    rules: [{ action: 'deny', tool: 'write_file' }],
    mcp_servers: [{ name: 'k', url: mcp.url }],
  };
  const env = {
    THIMBLE_POLICY: saved('policy.json', JSON.stringify(policy)),
    THIMBLE_SECRET_PIN: '482913',
  };
  expect(await tool(agent, 'mcp_note', { text: 'a' }, env)).toMatch(/^1 .*--yes/);
  expect(await tool([...agent, '--yes'], 'mcp_note', { text: 'b' }, env)).toBe(
    '0 Added {"text":"b","pin":"[secret]"}\n',
  );
  expect(await tool([...agent, '--yes'], 'write_file', { path: 'x', content: '' }, env)).toMatch(
    /^1 .*denied/,
  );
  mcp.close();
  expect(mcp.notes).toEqual([{ text: 'b', pin: '482913' }]);
});
