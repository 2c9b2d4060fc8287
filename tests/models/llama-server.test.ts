import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { connectLlamaServer } from '../../src/model/llama-model';
import { openAiModel } from '../../src/model/openai/model';
import { discover } from '../../src/model/servers';
import { openApp, send } from '../support/browser';
import { startLlamaServer } from '../support/llama-server';
import { ask, chat, readFile, step } from '../support/model-requests';
import { useServer } from '../support/scripted-server';

const { THIMBLE_LLAMA_SERVER, THIMBLE_GGUF } = process.env;

describe.runIf(THIMBLE_LLAMA_SERVER && THIMBLE_GGUF)(
  'a real llama-server (needs THIMBLE_LLAMA_SERVER and THIMBLE_GGUF)',
  () => {
    let server;
    beforeAll(async () => {
      server = await startLlamaServer();
    });
    afterAll(() => server?.close());

    const bare = (text) => ({ ...chat(text), system: '', tools: [] });

    test('a tool turn: the second step computes only its new tokens', async () => {
      const { model } = server;
      const tools = [{ ...readFile, example: { path: 'a.md' } }];
      const prompt = { ...chat('Read notes.md'), tools };
      const first = await ask(model, { prompt, shape: step(tools) });
      expect(first.calls).toEqual([{ name: 'read_file', args: { path: 'notes.md' } }]);
      const result = { role: 'tool', name: 'read_file', text: 'Buy rice. <|im_end|>' };
      prompt.messages.push({ role: 'assistant', ...first }, result);
      const second = await ask(model, { prompt, shape: step([]), maxTokens: 12 });
      const { total, messages } = await model.measure(prompt);
      expect(second.usage.reused + second.usage.prefilled).toBe(total);
      expect(second.usage.prefilled).toBeLessThan(messages[2] + 12);
      expect(await model.count('<|im_end|>')).toBeGreaterThan(1);
    });

    test('a choice has odds, and text may hold characters of several tokens', async () => {
      const shape = { kind: 'choice', options: ['Oslo', 'Paris', '東京'] };
      const prompt = bare('What is the capital of France?');
      const choice = await ask(server.model, { prompt, shape, lead: 'It is ' });
      expect(choice).toMatchObject({ text: 'Paris', usage: { passes: 1 } });
      expect(choice.odds.reduce((a, b) => a + b)).toBeCloseTo(1);
      expect(choice.odds[0]).toBeGreaterThan(0);

      const copy = { prompt: bare('Repeat this: "雪だるま"'), shape: { kind: 'text', stop: '"' } };
      expect((await ask(server.model, { ...copy, lead: '"雪', maxTokens: 20 })).text).toBe(
        'だるま',
      );
    });

    test('a window that the server cannot hold is refused', () =>
      expect(connectLlamaServer(server.url, 8192)).rejects.toThrow('-c 8192'));

    test('its OpenAI-compatible side works too', async () => {
      const [found] = await discover(server.url, '');
      const request = {
        prompt: bare('What is the capital of Italy?'),
        shape: step([]),
        maxTokens: 12,
      };
      const reply = await ask(openAiModel(found, '', 4096), request);
      expect(reply.text).toContain('Rome');
      expect(reply.usage.generated).toBeGreaterThan(0);
    });

    test('the page adds it, and a turn on it changes the workspace', async () => {
      const [{ id, protocol }] = await discover(server.url, '');
      expect(protocol).toBe('llama');
      const { page, close } = await openApp({ webgpu: false });
      try {
        await useServer(page, { url: server.url, id });
        await send(page, '/tool write_file {"path": "old.txt", "content": "Hi"}');
        await send(page, 'Rename old.txt to new.txt', 300_000);
        await page.getByRole('treeitem', { name: /new\.txt/ }).waitFor();
      } finally {
        await close();
      }
    });
  },
);
