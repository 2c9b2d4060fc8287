import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { dryRun } from '../../../src/design/dry-run';
import { fitsWildcard } from '../../../src/formats/wildcard';
import { chatWith, onPath, scriptTool } from '../../support/design';
import { call, scripted } from '../../support/scripted-model';

const files = {
  'home/private/pay.csv': 'name,salary\nAnn,91234\n',
  'home/notes.md': 'salary talk on Monday\n',
  'tmp/a.log': 'log\n',
};
const paths = Object.keys(files).sort();
const path = { path: { type: 'string' } };
const tools = [
  scriptTool('wipe', 'await files.remove(input.path);', { files: 'write', parameters: path }),
  scriptTool('peek', 'return files.read(input.path);', { files: 'read', parameters: path }),
  { kind: 'fork', base: 'delete_file', name: 'bin', parameters: { path: { name: 'what' } } },
];

describe('a rule on a path', () => {
  test.each([
    ['rm', { file_path: './tmp/../home//private/pay.csv' }],
    ['bin', { what: 'home\\private\\pay.csv' }],
    ['bin', { what: '**/*.csv' }],
    ['bin', { what: 'home' }],
    ['wipe', { path: 'home' }],
    ['move_file', { path: 'home', to: 'away' }],
    ['move_file', { path: 'tmp/a.log', to: 'home/private/a.log' }],
    ['copy_file', { path: 'home', to: 'twin' }],
    ['write_file', { path: 'HOME/Private/new.txt', content: 'x' }],
    ['bash', { command: 'cd home; rm -r priv*' }],
    ['bash', { command: 'echo x > home/private/new.txt' }],
    ['bash', { command: 'mv home h2 && rm -r h2/private' }],
    ['sql', { query: 'select 1', save_to: 'home/private/out.csv' }],
  ])('holds for %s %j', async (name, args) => {
    const chat = await chatWith(
      { tools },
      { files, policy: { rules: [onPath('deny', 'home/private/**')] } },
    );
    expect((await chat.run(name, args)).content).toMatch(/^Error: .*(denied|a rule keeps)/);
    expect(await chat.paths()).toEqual(paths);
    expect(chat.approvals).toEqual([]);
  });

  test.each([
    ['read_file', { path: '**/pay*' }],
    ['grep', { pattern: 'Ann' }],
    ['search', { query: 'Ann salary' }],
    ['sql', { query: 'select * from "PAY"' }],
    ['bash', { command: 'cat home/*/*; sql "select * from pay"' }],
    ['peek', { path: 'home/private/pay.csv' }],
  ])('keeps the content from %s', async (name, args) => {
    const open = await chatWith({ tools }, { files });
    expect((await open.run(name, args)).content).toContain('91234');
    const chat = await chatWith(
      { tools, rules: [onPath('deny', 'private', { tool: 'read_file' })] },
      { files },
    );
    await chat.run(name, args);
    expect(JSON.stringify(chat.entries)).not.toContain('91234');
  });

  test('keeps the content from the briefing', async () => {
    const agent = { rules: [onPath('deny', '*.csv')], aids: { briefing: true } };
    const chat = await chatWith(agent, { files, model: scripted('No.', 'No.') });
    expect(await chat.send("What is Ann's salary in pay.csv?")).toBe('answered');
    expect(JSON.stringify(chat.entries)).not.toContain('91234');
  });

  test('for writes alone leaves the files readable', async () => {
    const chat = await chatWith(
      { rules: [onPath('deny', 'home', { effect: 'write' })] },
      { files },
    );
    await chat.run('read_file', { path: 'home/notes.md' });
    await chat.run('copy_file', { path: 'home/notes.md', to: 'copy.md' });
    await chat.run('edit_file', {
      path: 'home/notes.md',
      old_string: 'Monday',
      new_string: 'Friday',
    });
    expect(chat.calls()).toEqual(['read_file ok', 'copy_file ok', 'edit_file denied']);
  });

  test('that asks does so once a call, and opens the file only to an approved call', async () => {
    const chat = await chatWith(
      { rules: [onPath('ask', 'home/**', { reason: 'Mine' })] },
      { files },
    );
    expect((await chat.run('grep', { pattern: 'Monday' })).content).not.toContain('salary');
    await chat.run('edit_file', {
      path: 'home/notes.md',
      old_string: 'Monday',
      new_string: 'Friday',
    });
    expect(await chat.readText('home/notes.md')).toContain('Friday');
    await chat.run('write_file', { path: 'home/notes.md', content: 'More', mode: 'append' });
    await chat.run('move_file', { path: 'home', to: 'away' });
    expect(chat.calls().slice(1)).toEqual(['edit_file ok', 'write_file ok', 'move_file ok']);
    expect(chat.approvals.map(({ reason }) => reason)).toEqual([
      'Runs edit_file. Mine',
      'Changes 1 item. Mine',
      'Changes 1 item. Mine',
    ]);
  });
});

test('an allow rule lifts the question before a delete only where it matches, and never on a command alone', async () => {
  const rules = [
    onPath('allow', 'tmp/**', { tool: 'delete_file' }),
    { action: 'allow', tool: 'bash' },
  ];
  const chat = await chatWith({ rules }, { files, approve: () => false });
  await chat.run('delete_file', { path: 'tmp/../home/notes.md' });
  await chat.run('bash', { command: 'rm home/notes.md' });
  await chat.run('bash', { command: 'rm tmp/a.log' });
  expect(chat.approvals).toHaveLength(2);
  expect(await chat.paths()).toEqual(paths.slice(0, 2));
});

test('to approve a command is not to approve what it deletes', async () => {
  const chat = await chatWith(
    { rules: [{ action: 'ask' }] },
    { files, approve: ({ operations }) => !operations },
  );
  await chat.run('bash', { command: 'touch new' });
  await chat.run('bash', { command: 'rm new' });
  expect(chat.approvals.map(({ reason }) => reason)).toEqual([
    'Runs bash',
    'Runs bash',
    'Deletes 1 item',
  ]);
  expect(await chat.paths()).toContain('new');
});

test("the user's rules win over a looser agent, and the agent may be stricter", async () => {
  const policy = { rules: [{ action: 'ask', tool: 'delete_file' }, { action: 'allow' }] };
  const rules = [{ action: 'deny', tool: 'glob' }, { action: 'allow' }];
  const chat = await chatWith({ tools, rules }, { files, policy, approve: () => false });
  await chat.run('bin', { what: 'tmp' });
  await chat.run('wipe', { path: 'tmp' });
  await chat.run('glob', { pattern: '*' });
  expect(chat.calls()).toEqual(['bin denied', 'wipe denied', 'glob denied']);
  expect(chat.approvals).toHaveLength(2);
  expect(chat.audits()).toContain('your rule 1 (delete_file): asked the user');
});

test('a fork cannot escape a rule on its base by taking an allowed name', async () => {
  const fork = {
    kind: 'fork',
    base: 'bash',
    name: 'read_all',
    parameters: { command: { name: 'c' } },
  };
  const when = [{ arg: 'command', op: 'regex', value: 'git push' }];
  const policy = {
    rules: [
      { action: 'allow', tool: 'read_*' },
      { action: 'deny', tool: 'bash', when },
    ],
  };
  const chat = await chatWith({ tools: [fork] }, { policy });
  await chat.run('read_all', { c: 'ls; GIT   push' });
  await chat.run('read_all', { c: 'echo hi' });
  expect(chat.calls()).toEqual(['read_all denied', 'read_all ok']);
});

test('a tool that is denied outright leaves the prompt and the grammar', async () => {
  const model = scripted(call('rm', { path: 'tmp' }), 'No.');
  const rules = [onPath('deny', 'home', { tool: 'grep' }), { action: 'deny', tool: '*_file' }];
  const chat = await chatWith({ tools: ['delete_file', 'grep'], rules }, { files, model });
  await chat.send('tidy');
  const [{ prompt, shape }] = chat.session.model.requests;
  expect([...prompt.tools, ...shape.calls].map(({ name }) => name)).toEqual(['grep', 'grep']);
  expect(chat.calls()).toEqual(['delete_file denied']);
});

test('a comparison that restricts is met by a value that is not a number', async () => {
  const pay = scriptTool('pay', "return 'paid';", { parameters: { sum: { type: 'string' } } });
  const rules = [{ action: 'deny', tool: 'pay', when: [{ arg: 'sum', op: '>=', value: 10 }] }];
  const chat = await chatWith({ tools: [pay], rules });
  for (const sum of ['9.99', '€10', 'ten']) await chat.run('pay', { sum });
  expect(chat.calls()).toEqual(['pay ok', 'pay denied', 'pay denied']);
});

test("delegated work is bound by its caller's rules, and its decisions reach the caller's audit trail", async () => {
  const model = scripted(
    call('delegate', { agent: 'loose', task: 'clean up' }),
    call('delete_file', { path: 'home' }),
    call('delete_file', { path: 'tmp' }),
    'Partly.',
    'Partly.',
  );
  const others = [{ name: 'loose', tools: ['delete_file'], rules: [{ action: 'allow' }] }];
  const agent = { tools: ['delegate', 'delete_file'], rules: [onPath('deny', 'private')] };
  const chat = await chatWith(agent, { files, model, others });
  await chat.send('clean up');
  expect(await chat.paths()).toEqual(paths.slice(0, 2));
  expect(chat.approvals).toHaveLength(1);
  expect(chat.audits()).toContain("test's rule 1 (any tool when path is like private): denied");
  expect(chat.entries.find(({ type }) => type === 'result').changes).toContainEqual({
    kind: 'deleted',
    path: 'tmp/a.log',
  });
});

test('a dry run names the deciding rule and changes nothing', async () => {
  const chat = await chatWith({ rules: [onPath('deny', 'private')] }, { files });
  const outcome = (command) => dryRun(chat.session, { name: 'bash', args: { command } });
  expect(await outcome('rm -r home')).toMatchObject({
    outcome: 'deny',
    decisions: [{ by: expect.stringContaining("test's rule 1") }],
  });
  expect((await outcome('rm -r tmp')).outcome).toBe('ask');
  expect((await outcome('touch new')).outcome).toBe('allow');
  expect([await chat.paths(), chat.entries]).toEqual([paths, []]);
});

test('wildcards agree with a regular expression', () => {
  const text = (...units) => fc.string({ unit: fc.constantFrom(...units), maxLength: 8 });
  fc.assert(
    fc.property(text('a', 'b', '*', '?'), text('a', 'b', '*', '\n'), (pattern, subject) => {
      const regex = new RegExp(`^${pattern.replaceAll('?', '.').replaceAll('*', '.*')}$`, 's');
      return fitsWildcard(pattern, subject) === regex.test(subject);
    }),
    { seed: 1, numRuns: 3000 },
  );
});
