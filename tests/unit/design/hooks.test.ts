import { expect, test } from 'vitest';
import { endChat } from '../../../src/agent/turn';
import { hookEvents } from '../../../src/core/hook';
import { chatWith } from '../../support/design';
import { call, scripted } from '../../support/scripted-model';

const files = { 'a.txt': 'card 4111' };
const read = (path) => call('read_file', { path });
const sent = (chat) => JSON.stringify(chat.session.model.requests.map(({ prompt }) => prompt));

test('each event reaches its hook, in order, and logs to the audit trail alone', async () => {
  const hooks = Object.keys(hookEvents).map((on) => ({
    on,
    name: 'h',
    script: 'console.log("saw", input.event)',
  }));
  const model = scripted(read('a.txt'), read('gone.txt'), 'One.', 'Two.');
  const chat = await chatWith({ tools: ['read_file'], hooks }, { files, model });
  await chat.send('first');
  await chat.send('second');
  await endChat(chat.session);
  await endChat(chat.session);
  const order =
    'chat_start prompt before_tool after_tool before_tool tool_failure stop prompt stop chat_end';
  expect(chat.audits()).toEqual(order.split(' ').map((event) => `hook h: logged: saw ${event}`));
  expect(sent(chat)).not.toContain('saw');
});

test.each([
  ['denies', 'return { deny: "Not today." };', 'Not today.'],
  ['throws', '\nnull.x;', 'Line 2'],
  ['never ends', 'for (;;);', 'time limit'],
  ['returns false', 'return false;', 'return nothing'],
])('a gating hook that %s stops the call, before the user is asked', async (_, script, said) => {
  const hooks = [{ on: 'before_tool', tool: 'delete_*', script, timeout_ms: 200 }];
  const chat = await chatWith({ hooks }, { files });
  expect(await chat.run('rm', { path: 'a.txt' })).toMatchObject({
    status: 'denied',
    content: expect.stringContaining(said),
  });
  expect([await chat.paths(), chat.approvals]).toEqual([['a.txt'], []]);
});

test('a blocked message and a withheld result never reach the model, in later turns either', async () => {
  const script = 'if (/4111/.test(input.text ?? input.content)) return { deny: "A card number." };';
  const hooks = ['prompt', 'after_tool'].map((on) => ({ on, script }));
  const chat = await chatWith(
    { tools: ['read_file'], hooks },
    { files, model: scripted(read('a.txt'), 'Hm.') },
  );
  expect(await chat.send('my card is 4111')).toBe('blocked');
  expect(chat.reply).toContain('A card number.');
  expect(await chat.send('read the file')).toBe('answered');
  expect(chat.results[0]).toContain('withheld');
  expect(sent(chat)).not.toContain('4111');
});

test('a stop hook sends an answer back twice at most, and a failing observer blocks nothing', async () => {
  const hooks = [
    { on: 'chat_start', script: 'throw new Error("oops")' },
    {
      on: 'stop',
      script: 'if (!input.reply.includes("Source")) return { deny: "Name the source." };',
    },
  ];
  const chat = await chatWith(
    { hooks },
    { model: scripted('Ten.', 'Ten. Source: a.txt', 'a', 'b', 'c') },
  );
  await chat.send('how many?');
  expect(chat.reply).toBe('Ten. Source: a.txt');
  await chat.send('again');
  expect(chat.reply).toBe('c\n\nA hook did not accept this answer. Name the source.');
});
