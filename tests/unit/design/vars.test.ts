import { expect, test } from 'vitest';
import { chatWith, onPath, scriptTool } from '../../support/design';
import { call, scripted } from '../../support/scripted-model';

const KEY = 'sk/live"9f8e7d6c';
const token = { kind: 'literal', name: 'token', secret: true };

test('each kind of var is read when asked for, past the byte cap', async () => {
  const vars = [
    { kind: 'literal', name: 'motto', description: 'Ours', value: 'go on '.repeat(100) },
    { kind: 'file', name: 'team', path: 'team.txt' },
    { kind: 'clock', name: 'today', format: 'date' },
    { kind: 'script', name: 'sum', script: 'return 2 + 3;' },
    token,
  ];
  const chat = await chatWith({ vars, max_output_bytes: 256 }, { files: { 'team.txt': 'Ann\n' } });
  const value = async (name) => (await chat.run('read_var', { name })).content;
  expect((await chat.run('list_vars')).content).toMatch(
    /^motto: Ours\nteam\ntoday\nsum\ntoken \(secret/,
  );
  expect(await value('motto')).toHaveLength(600);
  expect([await value('team'), await value('sum')]).toEqual(['Ann', '5']);
  expect(await value('today')).toBe(new Date().toLocaleDateString('sv'));
  expect(await value('token')).toMatch(/^Error: token is secret/);
});

test('a secret reaches the tool that is granted it, and never the model, the log or a file', async () => {
  const granted = (name, script, fields) =>
    scriptTool(name, script, { vars: ['token'], ...fields });
  const tools = [
    granted('length', 'return vars.token.length;'),
    scriptTool('outsider', 'return typeof vars.token;'),
    granted('tell', 'return { t: vars.token, u: encodeURIComponent(vars.token) };'),
    granted('blurt', 'throw new Error(vars.token);'),
    granted('flood', 'return vars.token.repeat(3000);'),
    granted('stash', "await files.write('key.txt', vars.token);", { files: 'write' }),
  ];
  const hooks = [{ on: 'stop', vars: ['token'], script: 'console.log(vars.token);' }];
  const model = scripted(
    ...tools.map(({ name }) => call(name)),
    call('read_file', { path: '.env' }),
    'Done.',
  );
  const agent = {
    tools: [...tools, 'read_file'],
    hooks,
    vars: [token],
    aids: { briefing: true, checks: false },
  };
  const chat = await chatWith(agent, {
    model,
    secrets: { token: KEY },
    files: { '.env': `KEY=${KEY}` },
  });
  await chat.send(`Is ${KEY} in .env?`);
  expect(chat.results.slice(0, 4)).toEqual([
    String(KEY.length),
    'undefined',
    '{"t":"[secret]","u":"[secret]"}',
    expect.stringContaining('[secret]'),
  ]);
  expect(
    JSON.stringify([chat.entries, chat.session.model.requests, chat.session.agent.definition]),
  ).not.toContain('9f8e');
  expect(await chat.paths()).toEqual(['.env']);
});

test('a secret in a file is kept from a tool that asks the model itself', async () => {
  const files = { 'setup.md': `Sign in with ${KEY} first.\n`.repeat(30) };
  const model = scripted('How to sign in.');
  const chat = await chatWith({ vars: [token] }, { model, files, secrets: { token: KEY } });
  await chat.run('summarize', { path: 'setup.md' });
  const sent = JSON.stringify(chat.session.model.requests);
  expect(sent).toContain('Sign in with [secret]');
  expect(sent).not.toContain('9f8e');
});

test("a secret's file cannot be read, and a var is no way round the user's rules", async () => {
  const files = { 'key.txt': 'abcdef123456', 'diary.txt': 'dear diary' };
  const vars = [
    { kind: 'file', name: 'key', path: 'key.txt', secret: true },
    { kind: 'file', name: 'diary', path: './diary.txt' },
  ];
  const policy = { rules: [onPath('deny', 'diary.txt')] };
  const chat = await chatWith({ vars }, { files, policy });
  await chat.run('bash', { command: 'rev key.txt' });
  await chat.run('read_var', { name: 'diary' });
  expect(chat.calls()[0]).not.toBe('bash invalid');
  expect(chat.results.join()).not.toMatch(/654321|dear/);
  await expect(chatWith({ system_prompt_file: 'diary.txt' }, { files, policy })).rejects.toThrow(
    /system_prompt_file/,
  );
});
