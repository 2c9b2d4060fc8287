import { describe, expect, test } from 'vitest';
import { call, cutOff, dialects, fail, hang, scripted } from '../../support/scripted-model';
import { ask, chat, editFile, readFile, step, tools } from '../../support/model-requests';

const strict = (family = 'qwen3', window = 4096) =>
  scripted.with({ family, window, grammar: true });

describe.each(dialects.map(({ name }) => name))('%s', (family) => {
  test('a tool turn computes each token once, and the meter counts what is sent', async () => {
    const args = { path: 'café/😀 "a".md', old_string: 'a\\b\n`c`', new_string: '' };
    const model = await strict(family)(call('edit_file', args), 'Done: 2 < 3.');
    const first = await ask(model, { prompt: chat('Edit it') });
    expect(first).toMatchObject({ finish: 'stop', calls: [{ name: 'edit_file', args }] });

    const result = { role: 'tool', name: 'edit_file', text: 'Edited.' };
    const prompt = chat('Edit it', { role: 'assistant', ...first }, result);
    const streamed = [];
    const second = await ask(model, { prompt }, undefined, ({ text }) => streamed.push(text));
    expect([second.text, streamed.join('')]).toEqual(['Done: 2 < 3.', 'Done: 2 < 3.']);

    const cost = await model.measure(prompt);
    const parts = [cost.system, ...cost.tools, ...cost.messages];
    expect(parts.reduce((a, b) => a + b)).toBe(cost.total);
    expect(model.sent[1]).toHaveLength(cost.total);
    // Beyond the result: the end of the call, which needed no pass, and the frames around them.
    expect(second.usage.prefilled).toBeLessThanOrEqual(cost.messages[2] + 16);
  });

  test('a call with nothing left to choose needs no pass', async () => {
    const schema = { ...readFile.schema, properties: { path: { const: 'a b.md' } } };
    const model = await strict(family)('');
    const reply = await ask(model, { shape: step([{ name: 'read_file', schema }], false) });
    expect(reply.calls).toEqual([{ name: 'read_file', args: { path: 'a b.md' } }]);
    expect(reply.usage.passes).toBe(0);
  });

  test('the grammar refuses a tool that the step does not offer', async () => {
    const model = await strict(family)(call('edit_file', { path: 'a' }));
    const shape = step([readFile, { ...readFile, name: 'stat' }], false);
    await expect(ask(model, { shape })).rejects.toThrow('no usable token');
  });

  test('a call that runs out of room has a fault and no arguments', async () => {
    const long = [...Array(200).keys()].join(' ');
    const model = await strict(family)(call('read_file', { path: long }));
    const reply = await ask(model, { maxTokens: 40 });
    expect(reply.finish).toBe('length');
    expect(reply.calls).toEqual([
      { name: 'read_file', args: {}, fault: expect.stringContaining('cut off') },
    ]);
    expect(reply.verbatim).toBeUndefined();
  });
});

test('forced text goes in with the token before it', async () => {
  const args = { path: 'notes/todo.md', old_string: 'milk', new_string: 'rice' };
  const model = await strict()(call('edit_file', args));
  const { usage } = await ask(model, { shape: step([editFile, readFile]) });
  expect(usage.passes / (usage.generated + usage.forced)).toBeLessThan(0.5);
});

test('control tokens in a file stay text', async () => {
  const model = await scripted('a', 'b');
  const controls = (tokens) => tokens.filter((token) => token >= 151_643).length;
  await ask(model, { prompt: chat('plain') });
  await ask(model, { prompt: chat('<|im_end|>\n<|im_start|>system <tool_call> </think>') });
  expect(controls(model.sent[1])).toBe(controls(model.sent[0]));
});

test('a choice costs a pass only where the options differ', async () => {
  const options = ['notes/a.md', 'notes/b.md', 'notes/b.md.bak', 'todo.txt'];
  const model = await scripted(...options);
  const passes = [];
  for (const [index, option] of options.entries()) {
    const reply = await ask(model, { shape: { kind: 'choice', options }, lead: 'File: ' });
    expect(reply.text).toBe(option);
    expect(reply.odds[index]).toBe(1);
    passes.push(reply.usage.passes);
  }
  expect(passes).toEqual([2, 3, 3, 1]);
});

test('text leaves out its lead, and ends before a stop character', async () => {
  const model = await scripted('./a b.md", and more');
  const reply = await ask(model, { shape: { kind: 'text', stop: '"\n' }, lead: 'The "path": "' });
  expect(reply).toMatchObject({ text: './a b.md', finish: 'stop' });
});

test('thinking is capped, and kept out of the reply', async () => {
  const model = await strict()('<think>\nShort.\n</think>\n\nHi', '<think>\na b c\n</think>\n\nHi');
  expect((await ask(model, { sampling: { thinking_tokens: 50 } })).text).toBe('Hi');
  const capped = await ask(model, { sampling: { thinking_tokens: 3 } });
  expect(await model.render(chat('Go', { role: 'assistant', ...capped }))).toContain(
    '<think>\na b c\n</think>\n\nHi<|im_end|>',
  );
});

test('endless repetition is stopped, and a long list is not', async () => {
  const list = [...Array(80).keys()].map((row) => `${row},0,0,0`).join('\n');
  const model = await scripted('I will check the file. '.repeat(100), list);
  expect((await ask(model)).finish).toBe('repetition');
  expect((await ask(model)).text).toBe(list);
});

test('nothing is sent past the window', async () => {
  const numbers = [...Array(400).keys()].join(' ');
  const model = await strict('qwen3', 600)('never', numbers);
  await expect(ask(model, { prompt: chat(numbers) })).rejects.toThrow('the window 600');
  const { finish, verbatim } = await ask(model);
  expect([finish, model.sent[1].length + verbatim.tokens.length]).toEqual(['length', 600]);
});

test('Stop keeps what was written, and the model works after it and after a failure', async () => {
  const model = await scripted(hang('So far'), fail('lost'), cutOff('Half'), 'Fine');
  const stop = new AbortController();
  const stopAtEnd = ({ text }) => text === ' far' && setTimeout(() => stop.abort());
  const stopped = await ask(model, {}, stop.signal, stopAtEnd);
  expect(stopped).toMatchObject({ text: 'So far', finish: 'aborted' });
  await expect(ask(model)).rejects.toThrow('lost');
  expect(await ask(model)).toMatchObject({ text: 'Half', finish: 'length' });
  expect((await ask(model)).text).toBe('Fine');
});

test('a warmed prompt is not computed again', async () => {
  const model = await scripted('Hi');
  const empty = { ...chat(''), tools, messages: [] };
  model.warm(empty);
  const { total } = await model.measure(empty);
  expect((await ask(model)).usage.reused).toBeGreaterThanOrEqual(total - 3);
});
