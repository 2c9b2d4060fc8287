import { expect, test, vi } from 'vitest';
import { warmTurn } from '../../../src/agent/warm';
import { ChatWarmer } from '../../../src/state/chat/warmer';
import { startChat } from '../../support/chat';
import { chatWith, onPath } from '../../support/design';
import { guided } from '../../support/guided';
import { filler, noAids, startLongChat } from '../../support/long-chat';
import { call, scripted } from '../../support/scripted-model';

const files = { 'memo.txt': 'Gate code 4417' };

/** The prompts that the model is given to read while `draft` is in the message box. */
async function typed({ session }, draft, signal = new AbortController().signal) {
  const prompts = [];
  const model = { ...session.model, warm: (prompt) => prompts.push(prompt) };
  await warmTurn({ ...session, model }, { entries: session.log.entries, draft }, signal);
  return prompts;
}

test('what is read while typing is the prompt of the first step, briefing included', async () => {
  const chat = await startChat({ files, model: scripted('4417.') });
  const prompts = await typed(chat, 'What is in memo.txt?');
  expect([chat.entries, chat.session.model.requests]).toEqual([[], []]);
  await chat.send('What is in memo.txt?');
  expect(prompts).toEqual([chat.session.model.requests[0].prompt]);
  expect(JSON.stringify(prompts)).toContain('4417');
});

test('results that the next turn will clear are cleared in that prompt, and not yet in the chat', async () => {
  const outputs = [filler(1500), filler(1501)];
  const steps = [call('fetch_part', { id: 0 }), call('fetch_part', { id: 1 }), 'Done.', 'Ok.'];
  const agent = { tools: ['read_file'], aids: noAids, compact: { clear_tokens: 1200 } };
  const chat = await startLongChat({ outputs, steps, agent });
  await chat.send('Fetch them.');
  const draft = filler(1800);
  const [prompt] = await typed(chat, draft);
  expect(JSON.stringify(prompt)).toContain('[Cleared');
  expect(chat.ofType('clear')).toEqual([]);
  await chat.send(draft);
  expect(prompt).toEqual(chat.model.requests.at(-1).prompt);
});

test.each(['/tool write_file {"path": "x.txt", "content": "x"}', ' /compact', filler(30_000)])(
  'a command is not run, and a long paste not saved, before it is sent (%#)',
  async (draft) => {
    const chat = await startChat({ files });
    await typed(chat, draft);
    expect([await chat.paths(), chat.entries]).toEqual([['memo.txt'], []]);
  },
);

test('a withheld file and a secret stay out of it', async () => {
  const vars = [{ kind: 'literal', name: 'key', secret: true, value: 'sk-90210-x' }];
  const policy = { rules: [onPath('deny', 'memo.txt')] };
  const chat = await chatWith({ vars, aids: { briefing: true } }, { files, policy });
  const read = JSON.stringify(await typed(chat, 'Is sk-90210-x the gate code in memo.txt?'));
  expect(read).toContain('the gate code in memo.txt');
  expect(read).not.toMatch(/4417|90210/);
});

test('the draft is not read where it could not be used or rolled back', async () => {
  const fixed = await startChat({ files, model: { ...(await scripted()), steerable: false } });
  for (const chat of [fixed, await guided(files, [])]) {
    const prompts = await typed(chat, 'What is in memo.txt?');
    expect(prompts).toHaveLength(1);
    expect(JSON.stringify(prompts)).not.toContain('memo.txt');
  }
});

test.each([
  ['on this device reads the draft and its file', undefined, true],
  ['on a server reads neither', {}, false],
])('a model %s', async (_, server, reads) => {
  const { agent, workspace, model } = (await startChat({ files })).session;
  const warm = vi.fn();
  const ports = { files: { workspace }, models: { servers: { find: () => server } } };
  const upcoming = { entries: [], draft: 'See memo.txt', agent, model: { ...model, warm } };
  new ChatWarmer(ports).track(upcoming);
  await vi.waitFor(() => expect(warm).toHaveBeenCalled(), { timeout: 20_000 });
  const read = JSON.stringify(warm.mock.calls);
  expect([read.includes('See memo'), read.includes('4417')]).toEqual([reads, reads]);
});
