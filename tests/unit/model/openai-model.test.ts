import { afterEach, expect, test } from 'vitest';
import { connect, discover } from '../../../src/model/servers';
import { ask, chat, readFile, step } from '../../support/model-requests';
import { call, cutOff, fail, hang, startScriptedServer } from '../../support/scripted-server';

let server;
afterEach(() => server?.close());

async function modelPlaying(...replies) {
  server = await startScriptedServer(...replies);
  const [found] = await discover(server.url, '');
  return connect(found, '', 4096);
}

test('a tool turn pairs each result with its call', async () => {
  const model = await modelPlaying(call('read_file', { path: 'a.md' }), '<think>hm</think>\nRice.');
  const first = await ask(model, { shape: step([readFile], false) });
  expect(first.calls).toEqual([{ name: 'read_file', args: { path: 'a.md' } }]);
  const result = { role: 'tool', name: 'read_file', text: 'Rice' };
  let streamed = '';
  const prompt = chat('Go', { role: 'assistant', ...first }, result);
  const second = await ask(model, { prompt }, undefined, ({ text }) => (streamed += text));
  expect([second.text, streamed]).toEqual(['Rice.', 'Rice.']);

  const [, , asked, answered] = server.requests[1].messages;
  expect(answered.tool_call_id).toBe(asked.tool_calls[0].id);
  expect(server.requests[0]).toMatchObject({ tool_choice: 'required', tools: [{}] });
  expect(server.headers[0].authorization).toBeUndefined();
});

test('a call that is cut off or malformed has a fault', async () => {
  const cut = { ...cutOff(''), ...call('read_file', { path: 'a' }) };
  const model = await modelPlaying(cut, call('read_file', '{"path": "a'));
  expect((await ask(model)).calls[0]).toMatchObject({
    args: {},
    fault: expect.stringContaining('cut off'),
  });
  expect((await ask(model)).calls[0]).toMatchObject({
    args: {},
    fault: expect.stringContaining('not a JSON object'),
  });
});

test('side questions are asked in words', async () => {
  const model = await modelPlaying('It is notes 2, not notes.', 'Name: a.md\nmore');
  const options = ['notes', 'notes 2'];
  expect((await ask(model, { shape: { kind: 'choice', options } })).text).toBe('notes 2');
  expect(server.requests[0].messages.at(-1).content).toContain('notes\nnotes 2');
  expect((await ask(model, { shape: { kind: 'text', stop: '\n' }, lead: 'Name:' })).text).toBe(
    'a.md',
  );
});

test('Stop keeps the text, a failure is told, and repetition is ended', async () => {
  const model = await modelPlaying(hang('So'), fail('no such model'), 'again '.repeat(500));
  const stop = new AbortController();
  const stopped = await ask(model, {}, stop.signal, () => stop.abort());
  expect(stopped).toMatchObject({ text: 'So', finish: 'aborted' });
  await expect(ask(model)).rejects.toThrow('no such model');
  expect((await ask(model)).finish).toBe('repetition');
});

test.each(['localhost:8080', 'http://me:key@127.0.0.1', 'http://127.0.0.1/?key=1'])(
  '%s is refused before anything is sent',
  (address) => expect(discover(address, '')).rejects.toThrow(/^Give the/),
);
