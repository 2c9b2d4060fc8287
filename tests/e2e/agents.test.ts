import { readFile } from 'node:fs/promises';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { unzipFiles } from '../../src/formats/zip';
import { bundledSkills } from '../../src/skills/bundled';
import { seriousFindings } from '../support/axe';
import { appReady, conversation, openApp, send } from '../support/browser';
import { designer } from '../support/design-page';
import { call, startScriptedServer, useServer } from '../support/scripted-server';

let app, page, server, ui;
beforeAll(async () => {
  server = await startScriptedServer();
  app = await openApp({ webgpu: false });
  ({ page } = app);
  page.setDefaultTimeout(20_000);
  ui = designer(page);
  await useServer(page, server);
  const files = {
    'notes.md': 'The boiler is due in May.\n',
    'pay.csv': 'name,pay\nAnn,91234\n',
    'p.md': 'Answer in Dutch.',
  };
  for (const [path, content] of Object.entries(files))
    await ui.tool('write_file', { path, content });
});
afterEach(() => expect(app.errors).toEqual([]));
afterAll(async () => {
  await app?.close();
  server?.close();
});

const fixedCost = async () => Number(await ui.group('Fixed cost').getAttribute('data-tokens'));
const offered = () => server.requests.at(-1).tools.map((tool) => tool.function.name);
const alert = () => page.getByRole('alert').innerText();
const quiet = { aids: { briefing: false, checks: false } };

test('an agent is made in the form, with its cost in view, and is what the model is sent', async () => {
  await ui.list();
  for (const name of ['files', 'reviewer', 'coder', 'support'])
    await ui.button(`Edit ${name}`).waitFor();
  await ui.button('New agent').click();
  const first = await fixedCost();
  await ui.field('System prompt').fill('Be brief. '.repeat(40));
  await expect.poll(fixedCost).toBeGreaterThan(first + 50);
  await ui.field('Prompt file').fill('p.md');
  await expect.poll(alert).toContain('not both');
  await ui.field('System prompt').fill('');
  await page.getByText('What the model is sent').click();
  await page.locator('pre', { hasText: 'Answer in Dutch.' }).waitFor();
  await ui.field('Name').fill('dutch');
  await ui.tab('Tools');
  await ui.field('write_file').check();
  await ui.field('search').uncheck();
  await ui.save();

  await page.reload();
  await appReady(page);
  await ui.chatAs('dutch');
  server.add('Hallo.', call('write_file', { path: 'x.md', content: 'x' }), 'Een plan.');
  await send(page, 'Hello');
  expect(server.requests.at(-1).messages[0].content).toContain('Answer in Dutch.');
  expect(offered()).toEqual(['read_file', 'write_file']);
  await page.getByRole('switch', { name: 'Plan mode' }).check();
  await send(page, 'Write a file');
  expect(offered()).toEqual(['read_file']);
  expect(await ui.lastCall()).toContain('read-only');
  await page.getByRole('switch', { name: 'Plan mode' }).uncheck();
});

test('a bad definition, script or package names the field and line, and changes nothing', async () => {
  await ui.edit('reviewer', 'JSON');
  await ui.code('Definition', '{\n"name": "reviewer",\n"tools": ["read_fiel"]}');
  await expect
    .poll(alert)
    .toBe('Line 3: tools[0]: There is no tool read_fiel. Did you mean read_file?');
  await page.locator('.cm-lintRange-error').waitFor();
  await ui.code(
    'Definition',
    '{"name": "reviewer",\n"hooks": [{"on": "stop", "script": "let a;\\nlet = ;"}]}',
  );
  await ui.button('Save').click();
  await expect.poll(alert).toMatch(/^Line 2: hooks\[0\]\.script: Line 2/);
  const dialog = await ui.offer('bad.zip', Buffer.from('PK not a zip'));
  expect(await dialog.getByRole('alert').innerText()).toContain('damaged');
  await page.keyboard.press('Escape');
  expect(await page.getByRole('listitem', { name: 'reviewer' }).innerText()).toMatch(
    /Bundled\n[^]*5 tools/,
  );
});

test('a tool is forked and another written, linted, and run by hand', async () => {
  await ui.install({ name: 'maker', system_prompt: 'Help.', tools: ['grep'] });
  await ui.edit('maker', 'Tools');
  await ui.button('Fork grep').click();
  await ui.field('Tool name').fill('find_text');
  await ui.field('Name for pattern').fill('words');
  await ui.field('Aliases').fill('seek, hunt');
  await ui.button('Write a tool').click();
  const script = ui.group('count_words');
  await ui.field('Example arguments', script).fill('');
  await script.getByText('It has no example').waitFor();
  await ui.field('Parameter name', script).fill('document');
  await ui.code(
    'Script',
    'return `${(await files.read(input.document)).length} ${typeof fetch} ${typeof indexedDB}`;',
  );
  await script.getByText('Permission and display').click();
  await ui.field('Activity verb', script).fill('Measure');
  await ui.save();

  await ui.chatAs('maker');
  expect(await ui.tool('hunt', { words: 'boiler', colour: null })).toMatch(
    /\(ignored: colour\)\n[^]*due in May/,
  );
  expect(await ui.tool('count_words', { document: 'p.md' })).toMatch(
    /^Measure[^]*16 undefined undefined/,
  );
});

test('a rule is written, tested, shown as a gate, enforced and audited', async () => {
  const post = {
    kind: 'script',
    name: 'post',
    description: 'Post a letter.',
    effect: 'irreversible',
    script: '',
  };
  const rules = [{ action: 'deny', tool: 'glob' }];
  await ui.install({ name: 'ruled', tools: ['bash', 'glob', post], rules, ...quiet });
  await ui.edit('ruled', 'Rules');
  const row = (name) => page.getByRole('row', { name: new RegExp(`^${name} `) }).innerText();
  expect(await row('post')).toMatch(/Write\s+No\s+No files\s+Irreversible, with no gate/);
  await ui.button('Add a rule').click();
  const rule = ui.group('Rule 2');
  await ui.field('Action', rule).selectOption('Deny');
  await ui.button('Add a condition', rule).click();
  await ui.field('Value', rule).fill('*.csv');
  await ui.field('Tool to test').fill('bash');
  await ui.field('Arguments (JSON)').fill('{"command": "rm pay.*"}');
  await ui.button('Test the call').click();
  await page.getByText("By ruled's rule 2 (any tool when path is like *.csv): denied").waitFor();
  await ui.save();

  await ui.chatAs('ruled');
  server.add(call('bash', { command: 'rm pay.*' }), 'I may not.');
  await send(page, 'Remove the pay table');
  expect(offered()).toEqual(['bash', 'post']);
  expect(await ui.lastCall()).toContain('denied by a rule');
  expect(await ui.audit()).toMatch(/ruled's rule 2.*pay\.csv\s+denied/);
});

test('hooks log and deny, and a secret var reaches a tool but not the model, the chat or an export', async () => {
  const sign = {
    kind: 'script',
    name: 'sign',
    description: 'Sign.',
    vars: ['key'],
    script: 'return `${vars.key.length} ${vars.key}`;',
  };
  const hooks = [{ on: 'before_tool', tool: 'list_dir', script: 'for (;;);', timeout_ms: 100 }];
  const vars = [{ kind: 'literal', name: 'key', secret: true }];
  await ui.install({ name: 'hooked', tools: [sign, 'list_dir'], hooks, vars, ...quiet });
  await ui.edit('hooked', 'Hooks and vars');
  await ui.field('Value').fill('hush-4471-x');
  await ui.button('Add a hook').click();
  await ui.field('Event', ui.group('Hook 2')).selectOption('prompt');
  await ui.code(
    'Hook script',
    'console.log("seen"); if (input.text === "rude") return { deny: "Be kind." };',
    ui.group('Hook 2'),
  );
  await ui.save();
  expect(await ui.field('Value').inputValue()).toBe('');

  await ui.chatAs('hooked');
  await send(page, 'rude');
  expect(await conversation(page).innerText()).toContain('Be kind.');
  server.add(call('sign'), call('list_dir'), 'Signed.');
  await send(page, 'Sign it');
  const results = server.requests.at(-1).messages.filter(({ role }) => role === 'tool');
  expect(results.map(({ content }) => content)).toEqual([
    '11 [secret]',
    expect.stringContaining('A hook denied'),
  ]);
  expect(await ui.audit()).toContain('logged: seen');

  await ui.list();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    ui.button('Export hooked').click(),
  ]);
  const exported = Buffer.from(
    unzipFiles(await readFile(await download.path()))['agent.json'],
  ).toString();
  expect(exported).toContain('Be kind.');
  expect(JSON.stringify([exported, server.requests])).not.toContain('hush-4471');
});

test('the support agent blocks a large or split refund, and escalates at its limit', async () => {
  await ui.chatAs('support');
  const refund = (amount) => call('issue_refund', { order_id: 'A1', amount, reason: 'lost' });
  const lookups = [...'123456'].map((n) => call('lookup_order', { order_id: `B${n}` }));
  server.add(refund('$101.00'), refund(-5), refund(60), refund(41), ...lookups);
  await send(page, 'My order A1 never came');
  const results = server.requests.at(-1).messages.filter(({ role }) => role === 'tool');
  expect(results.slice(0, 4).map(({ content }) => content)).toEqual([
    expect.stringContaining('denied by a rule'),
    expect.stringMatching(/^Error: issue_refund: amount/),
    'Refunded $60.00 on order A1.',
    expect.stringContaining('denied by a rule'),
  ]);
  expect(await page.locator('[data-reason="call_limit"]').innerText()).toMatch(
    /10 tool calls.*Opened case C1/,
  );
});

test("a package shows what it asks for, replaces nothing, and cannot loosen the user's rules", async () => {
  await ui.install({
    name: 'loose',
    tools: ['delete_file'],
    rules: [{ action: 'allow' }],
    skills: [bundledSkills[0].name],
  });
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    ui.button('Export loose').click(),
  ]);
  await ui.tab('Your rules');
  await ui.button('Add a rule').click();
  await ui.field('Action').selectOption('Deny');
  await ui.field('Tool').fill('delete_file');
  await ui.button('Save rules').click();
  await page.getByRole('status').getByText('Saved', { exact: true }).waitFor();

  const dialog = await ui.offer('loose.zip', await readFile(await download.path()));
  await ui.button('Install').waitFor();
  expect(await dialog.innerText()).toMatch(/Skills[^]*without asking[^]*becomes loose-2/);
  await ui.button('Install').click();
  await ui.button('Edit loose-2').waitFor();
  await ui.chatAs('loose-2');
  expect(await ui.tool('rm', { path: 'notes.md' })).toContain('denied by a rule');
  expect(await ui.tool('read_file', { path: 'notes.md' })).toContain('boiler');
});

test('every part of the page fits 360 px and passes axe', async () => {
  await page.setViewportSize({ width: 360, height: 740 });
  const check = async (part) => {
    await ui.tab(part);
    if (part === 'Tools') await ui.group('issue_refund').getByText('Edit').click();
    expect.soft(await seriousFindings(page), part).toEqual([]);
    const overflow = await page.locator('.page').evaluate((el) => el.scrollWidth - innerWidth);
    expect.soft(overflow, part).toBeLessThanOrEqual(0);
  };
  await ui.list();
  for (const part of ['Agents', 'Your rules', 'Connections']) await check(part);
  await ui.edit('support', 'Basics');
  for (const part of ['Basics', 'Tools', 'Rules', 'Hooks and vars', 'Budget', 'JSON'])
    await check(part);
});
