import { existsSync } from 'node:fs';
import { cp, mkdir, mkdtemp, readdir, readFile, rm, symlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { appFolder, conversation, openApp, send } from '../support/browser';
import { run, startThimble } from '../support/installed';
import { startScriptedLlama } from '../support/scripted-llama';

/** A tarball or a git URL to install, which needs the registry. Left out, the build is tested in place. */
const spec = process.env.THIMBLE_PACKAGE;
const callOf = (name, args) =>
  `<tool_call>\n{"name": "${name}", "arguments": ${args}}\n</tool_call>`;

describe(spec ? 'the installed package' : 'the built command (THIMBLE_PACKAGE is not set)', () => {
  let home, bin, folder;
  const thimble = (...args) => run(process.execPath, [bin, ...args], { cwd: home });
  const tool = async (name, args) =>
    (await thimble('tool', '--dir', folder, name, JSON.stringify(args))).stdout;

  async function chat(message, call) {
    const llama = await startScriptedLlama((prompt) =>
      prompt.slice(prompt.lastIndexOf(message)).includes('<tool_response>') ? 'That is all.' : call,
    );
    onTestFinished(llama.close);
    const options = ['--dir', folder, '--server', llama.url, '--yes', '--json'];
    // A turn that ends badly exits with 1, and still prints its log.
    return (await thimble('run', ...options, message).catch((failed) => failed)).stdout;
  }

  beforeAll(async () => {
    home = await mkdtemp(join(tmpdir(), 'thimble-package-'));
    bin = resolve(appFolder, '../cli.js');
    if (spec) {
      const source = existsSync(spec) ? resolve(spec) : spec;
      await run('npm', ['install', '--prefix', home, '--no-audit', '--prefer-offline', source]);
      bin = join(home, 'node_modules/.bin/thimble');
    }
    folder = join(home, 'work');
    await mkdir(folder);
    await writeFile(join(folder, 'sales.csv'), 'item,price\ntea,1200\njam,34\n');
    await cp('tests/fixtures/stored/letter.pdf', join(folder, 'letter.pdf'));
    await writeFile(join(home, 'private.txt'), 'not for the agent');
    await symlink(join(home, 'private.txt'), join(folder, 'link.txt'));
    await symlink(home, join(folder, 'up'));
  }, 600_000);
  afterAll(() => rm(home, { recursive: true }));

  test('`thimble` serves the working app', async () => {
    const server = await startThimble(bin, home);
    onTestFinished(server.close);
    const { page, close, errors } = await openApp({ url: server.url });
    onTestFinished(close);
    await send(page, '/tool sql {"query": "select 6 * 707 as answer"}');
    await expect.poll(() => conversation(page).textContent()).toMatch(/4,?242/);
    expect(errors).toEqual([]);
  });

  test('`thimble tool` finds its workers and libraries', async () => {
    expect(await tool('sql', { query: 'select sum(price) from sales' })).toContain('1234');
    expect(await tool('bash', { command: 'sort sales.csv | tail -1' })).toContain('tea,1200');
    expect(await tool('read_file', { path: 'letter.pdf' })).toContain('lighthouse');
  });

  test('`thimble run` does a task and leaves no files of its own', async () => {
    const before = await readdir(folder);
    const call = callOf('write_file', '{"path": "hello.txt", "content": "Hello"}');
    expect(JSON.parse(await chat('Write a greeting', call)).reason).toBe('answered');
    expect(await readFile(join(folder, 'hello.txt'), 'utf8')).toMatch(/^Hello\n?$/);
    expect((await readdir(folder)).sort()).toEqual([...before, 'hello.txt'].sort());
  });

  test.each([
    ['read_file', '{"path": "link.txt"}'],
    ['write_file', '{"path": "up/private.txt", "content": "x", "mode": "append"}'],
  ])('`thimble run` does not let %s follow a link out of its folder', async (name, args) => {
    const log = await chat('Look at link.txt', callOf(name, args));
    expect(JSON.parse(log).entries).toContainEqual(
      expect.objectContaining({ tool: name, content: expect.stringMatching(/^Error/) }),
    );
    expect(log).not.toContain('not for the agent');
    expect(await readFile(join(home, 'private.txt'), 'utf8')).toBe('not for the agent');
  });
});
