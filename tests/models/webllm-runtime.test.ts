import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { qwen25, qwen3 } from '../../src/model/dialects/qwen';
import { qwen35 } from '../../src/model/dialects/qwen35';
import { smollm2 } from '../../src/model/dialects/smollm2';
import { cachedRuntime } from '../../src/model/runtimes/cached-runtime';
import { prove } from '../../src/model/runtimes/engine';
import { createTokenModel } from '../../src/model/token-model';
import { ask, chat, readFile, step } from '../support/model-requests';
import { hasWebGpu, loadOnLavapipe, WEBGPU_NEEDS } from '../support/webgpu';

describe.runIf(hasWebGpu)(`SmolLM2-135M on WebLLM (${WEBGPU_NEEDS})`, () => {
  let loaded, fed;
  beforeAll(async () => {
    loaded = await loadOnLavapipe('SmolLM2-135M');
  });
  afterAll(() => loaded?.webllm.unload());

  function modelIn(dialect, proof = { appends: true, rollsBack: true }) {
    const { engine, vocabulary } = loaded;
    engine.reset();
    fed = [];
    const forward = (tokens) => (fed.push(tokens.length), engine.forward(tokens));
    const runtime = cachedRuntime({ ...engine, forward }, proof);
    return createTokenModel({ id: 'real', window: 4096, dialect, vocabulary, runtime });
  }
  const bare = (...messages) => ({ ...chat(...messages), system: '', tools: [] });
  const short = { shape: step([]), maxTokens: 8 };

  test('rollback and append give the logits of a fresh prefill', async () => {
    const { engine, sample } = loaded;
    engine.reset();
    const fresh = await engine.forward(sample.slice(0, 24));
    engine.reset();
    const astray = await engine.forward([...sample.slice(0, 10), ...sample.slice(0, 25).reverse()]);
    engine.pop(25);
    const rolledBack = await engine.forward(sample.slice(10, 24));
    const distance = (logits) =>
      logits.reduce((most, x, i) => Math.max(most, Math.abs(x - fresh[i])), 0);
    expect(distance(rolledBack)).toBeLessThan(1e-3);
    expect(distance(astray)).toBeGreaterThan(1);
  });

  test('the self-check passes here, and catches a rollback that is off by one', async () => {
    const { engine, sample } = loaded;
    const guesses = engine.forwardEach !== undefined;
    expect(await prove(engine, sample)).toEqual({ appends: true, rollsBack: true, guesses });
    const faulty = { ...engine, pop: (count) => engine.pop(count - 1) };
    expect(await prove(faulty, sample)).toEqual({
      appends: true,
      rollsBack: false,
      guesses: false,
    });
  });

  test('text that is copied is the same with guesses, in under half the passes', async ({
    skip,
  }) => {
    skip(!loaded.engine.forwardEach, 'needs a library with batch_prefill');
    const line =
      'The north ferry leaves at seven, calls at two small islands and is home before the lamps are lit.';
    const request = {
      prompt: bare(`Repeat this exactly: ${line}`),
      shape: { kind: 'text' },
      lead: 'The north ferry',
      maxTokens: 18,
    };
    const replies = [];
    for (const guesses of [false, true])
      replies.push(
        await ask(await modelIn(smollm2, { appends: true, rollsBack: true, guesses }), request),
      );
    expect(line).toContain(replies[0].text);
    expect(replies[1].text).toBe(replies[0].text);
    expect(replies[1].usage.passes).toBeLessThan(replies[0].usage.passes / 2);
  });

  test.each([smollm2, qwen3, qwen35, qwen25])('a whole tool turn in $name', async (dialect) => {
    const model = await modelIn(dialect);
    const path = { enum: ['notes.md', 'todo.md'] };
    const schema = { type: 'object', properties: { path }, required: ['path'] };
    const prompt = { ...bare('Read notes.md'), tools: [{ ...readFile, schema }], fixedLimit: 0 };
    const first = await ask(model, { prompt, shape: step(prompt.tools, false) });
    expect(first.calls).toEqual([{ name: 'read_file', args: { path: 'notes.md' } }]);
    expect(first.usage.prefilled).toBe((await model.measure(prompt)).total);

    const held = loaded.engine.held();
    prompt.messages.push(
      { role: 'assistant', ...first },
      { role: 'tool', name: 'read_file', text: 'Buy rice.' },
    );
    const second = await ask(model, { prompt, shape: step([]), maxTokens: 4 });
    const { total } = await model.measure(prompt);
    expect(second.usage).toMatchObject({ reused: held, prefilled: total - held });
    expect(second.calls).toEqual([]);
    expect(fed.reduce((a, b) => a + b)).toBe(loaded.engine.held());
  });

  test('the meter counts the tokens that are in the cache', async () => {
    const model = await modelIn(smollm2);
    const prompt = bare('Is snow cold? <|im_end|> 雪 $& 1,234.50');
    await ask(model, { prompt, shape: { kind: 'choice', options: ['Yes', 'No'] } });
    expect(loaded.engine.held()).toBe((await model.measure(prompt)).total);
  });

  test('Stop ends a long prefill within its pass, and the next message works', async () => {
    const model = await modelIn(smollm2);
    const stop = new AbortController();
    const prompt = bare('The tide came in over the sand. '.repeat(300));
    const stopped = await ask(model, { prompt }, stop.signal, () => setTimeout(() => stop.abort()));
    expect([stopped.finish, fed.length]).toEqual(['aborted', 1]);
    const next = await ask(model, { ...short, prompt: bare('What is the capital of France?') });
    expect(next.text).toContain('Paris');
  });

  test('without rollback, an edited message is read afresh and gets the same reply', async () => {
    const replies = [];
    for (const rollsBack of [true, false]) {
      const model = await modelIn(smollm2, { appends: true, rollsBack });
      await ask(model, { ...short, maxTokens: 1, prompt: bare('What is the capital of Spain?') });
      replies.push(await ask(model, { ...short, prompt: bare('What is the capital of Italy?') }));
    }
    expect(replies.map(({ usage }) => usage.reused)).toEqual([8, 0]);
    expect(replies[0].text).toContain('Rome');
    expect(replies[1].text).toBe(replies[0].text);
  });
});
