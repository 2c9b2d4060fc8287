import { expect, test, vi } from 'vitest';
import { entriesOf } from '../../../src/core/entry';
import { startChat } from '../../support/chat';
import { call, cutOff, fail, hang, scripted } from '../../support/scripted-model';

const files = { 'notes.md': 'keep me\n' };
const checked = { aids: {} };

test('a call is run, and its result is in the next prompt', async () => {
  const model = await scripted(call('read_file', { path: 'notes.md' }), 'It says: keep me.');
  const chat = await startChat({ files, model });
  expect(await chat.send('what do I have?')).toBe('answered');
  expect(model.requests[1].prompt.messages.at(-1)).toMatchObject({
    role: 'tool',
    text: expect.stringContaining('keep me'),
  });
  expect(chat.reply).toBe('It says: keep me.');
});

test('a cut-off call is reported to the model and never run', async () => {
  const half = '<tool_call>\n{"name": "delete_file", "arguments": {"path": "notes.md';
  const chat = await startChat({ files, model: scripted(cutOff(half), 'I could not finish.') });
  await chat.send('tidy up');
  expect(await chat.readText('notes.md')).toBe('keep me\n');
  expect(chat.results).toEqual([expect.stringMatching(/^Error: .*cut off/)]);
});

test('a cut-off write is pointed to append', async () => {
  const half = '<tool_call>\n{"name": "write_file", "arguments": {"path": "a.md", "content": "Once';
  const chat = await startChat({ model: scripted(cutOff(half), 'Sorry.') });
  await chat.send('write a story');
  expect(await chat.paths()).toEqual([]);
  expect(chat.results[0]).toMatch(/append/);
});

test('Stop ends a reply that hangs, and the next message works', async () => {
  const model = await scripted(hang('Let me'), 'Hello again.');
  const chat = await startChat({ model });
  const stop = new AbortController();
  const turn = chat.send('hello', { signal: stop.signal });
  await vi.waitFor(() => expect(model.sent).toHaveLength(1), 10_000);
  stop.abort();
  expect(await turn).toBe('stopped');
  expect(await chat.send('are you there?')).toBe('answered');
  expect(chat.reply).toBe('Hello again.');
});

test('a model that throws ends the turn with its reason', async () => {
  const chat = await startChat({ model: scripted(fail('The GPU was lost.')) });
  expect(await chat.send('hello')).toBe('model_failed');
  expect(chat.reply).toContain('The GPU was lost.');
});

test('an unknown tool and a bad argument are each answered with the fix', async () => {
  const model = scripted(call('read_fyle', { path: 'notes.md' }), call('read_file', {}), 'Sorry.');
  const chat = await startChat({ files, model });
  await chat.send('look');
  expect(chat.results).toEqual([
    expect.stringMatching(/^Error: .*read_file/),
    expect.stringMatching(/^Error: .*path/),
  ]);
});

test('a failed call is not run again unchanged, and a third try ends the turn', async () => {
  const again = call('read_file', { path: 'gone.md' });
  const chat = await startChat({ files, model: scripted(again, again, again) });
  expect(await chat.send('look')).toBe('repeating');
  expect(entriesOf(chat.entries, 'result').map(({ status }) => status)).toEqual([
    'error',
    'invalid',
    'invalid',
  ]);
  expect(chat.reply).toContain('gone.md does not exist');
});

test('a call that keeps giving the same result ends the turn, unless a file changed between', async () => {
  const read = call('read_file', { path: 'notes.md' });
  const add = (content) => call('write_file', { path: 'notes.md', content, mode: 'append' });
  const stuck = await startChat({
    files,
    agent: { aids: { recovery: false } },
    model: scripted(read, read, read),
  });
  expect(await stuck.send('look')).toBe('repeating');
  const busy = await startChat({
    files,
    model: scripted(read, add('a'), read, add('b'), read, 'Ok.'),
  });
  expect(await busy.send('add two lines')).toBe('answered');
});

test('the step limit ends a turn that never does', async () => {
  const steps = [1, 2, 3].map((limit) => call('read_file', { path: 'notes.md', limit }));
  const chat = await startChat({
    files,
    model: scripted(...steps),
    agent: { limits: { steps: 3 } },
  });
  expect(await chat.send('look')).toBe('too_many_steps');
});

test('a claim of a change that is not in the journal is sent back, and then contradicted', async () => {
  const model = scripted('I fixed it.', ' update', 'It is fixed now.', ' update');
  const chat = await startChat({ files, model, agent: checked });
  expect(await chat.send('fix my notes')).toBe('gave_up');
  expect(entriesOf(chat.entries, 'nudge')).toHaveLength(1);
  expect(chat.reply).toMatch(/Nothing was changed/);
});

test('a figure that no result holds is sent back once', async () => {
  const model = scripted('The rent is 950.', ' look', 'The rent is 1,900.00.', ' look');
  const chat = await startChat({ files: { 'flat.txt': 'Rent: 1900' }, model, agent: checked });
  expect(await chat.send('What is the rent in flat.txt?')).toBe('answered');
  expect(entriesOf(chat.entries, 'nudge').map(({ text }) => text)).toEqual([
    expect.stringMatching(/^950/),
  ]);
});

test('grounding offers the files that exist and the missing one that was named, and no other', async () => {
  const model = await scripted('There is no such file.');
  const chat = await startChat({
    files,
    model,
    agent: { aids: { checks: false, grounding: true } },
  });
  await chat.send('read lost.txt');
  const { schema } = model.requests[0].shape.calls.find(({ name }) => name === 'read_file');
  expect(schema.properties.path.enum.filter((path) => !path.startsWith('chat:'))).toEqual([
    'notes.md',
    'lost.txt',
  ]);
});

test('after the same call twice, the next step can only be a reply', async () => {
  const read = call('read_file', { path: 'notes.md' });
  const model = await scripted(read, read, 'It says: keep me.');
  await (await startChat({ files, model })).send('look');
  expect(model.requests.map(({ shape }) => shape.calls.length > 0)).toEqual([true, true, false]);
});

test('an append that is made again adds nothing more', async () => {
  const add = call('write_file', { path: 'notes.md', content: 'x', mode: 'append' });
  const model = await scripted(add, add, 'Added.');
  const chat = await startChat({ files, model });
  expect(await chat.send('add x')).toBe('answered');
  expect(model.requests.at(-1).shape.calls).toEqual([]);
  expect((await chat.readText('notes.md')).match(/x/g)).toHaveLength(1);
});
