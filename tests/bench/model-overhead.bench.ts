import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { expect, test } from 'vitest';
import { loadAgent } from '../../src/cli/agent';
import { project } from '../../src/context/project';
import { qwen3 } from '../../src/model/dialects/qwen';
import { spell } from '../../src/model/pieces';
import { cachedRuntime } from '../../src/model/runtimes/cached-runtime';
import { createTokenModel } from '../../src/model/token-model';
import { report, time } from '../support/bench';
import { startChat } from '../support/chat';
import { seeded } from '../support/long-chat';
import { ask, step } from '../support/model-requests';
import { call, qwen3Vocabulary, scripted } from '../support/scripted-model';
import { noThoughts, steerTowards } from '../support/steer';
import { recordedTurns, transcriptFolder } from '../support/transcripts';
import { memoryWorkspace } from '../support/workspace';

const VOCABULARY = 151_936;
const paths = [...Array(10_000).keys()].map((n) => `folder-${n % 97}/note ${n}.md`);
const mean = (values) => values.reduce((a, b) => a + b) / values.length;

/** Qwen3's tokenizer and dialect on an engine that takes no time, so that all the time is ours. */
async function instantModel(...replies) {
  const vocabulary = qwen3Vocabulary();
  const random = seeded(1);
  const noise = Float32Array.from(
    { length: VOCABULARY },
    () => 6 * (random() + random() + random()),
  );
  const passes = [];
  let [cache, script, total] = [[]];
  const engine = {
    async forward(tokens) {
      const start = performance.now();
      cache.push(...tokens);
      const logits = noise.slice();
      if (cache.length >= total) logits[await script.next(cache.slice(total))] = 30;
      passes.push({ start, end: performance.now() });
      return logits;
    },
    pop: (count) => cache.splice(-count),
    reset: () => (cache = []),
  };
  const runtime = cachedRuntime(engine, { appends: true, rollsBack: true });
  const model = await createTokenModel({
    id: 'x',
    window: 32_768,
    dialect: qwen3,
    vocabulary,
    runtime,
  });
  const raw = (reply) =>
    noThoughts(qwen3) + spell(qwen3.reply({ text: '', calls: [], ...reply }, []));
  const scripts = await Promise.all(
    replies.map((reply) => steerTowards(raw(reply), qwen3, vocabulary)),
  );
  async function respond(request, ...rest) {
    // As on its way to the worker.
    const copy = structuredClone(request);
    [script, total] = [scripts.shift(), (await model.measure(copy.prompt)).total];
    return model.respond(copy, ...rest);
  }
  return { ...model, respond, passes };
}

async function messageMs() {
  const echo = `const { parentPort: p } = require('worker_threads'); p.on('message', (m) => p.postMessage(m))`;
  const worker = new Worker(echo, { eval: true });
  const trip = () => (
    worker.postMessage({ id: 1, progress: { text: 'a' } }),
    once(worker, 'message')
  );
  await trip();
  const trips = [];
  while (trips.length < 200) trips.push(await time(trip));
  await worker.terminate();
  return mean(trips) / 2;
}

test.each([0, 0.7])('our own work for each pass, at temperature %s', async (temperature) => {
  const agent = await loadAgent('files', await memoryWorkspace({}));
  const edits = [...Array(30).keys()].map((n) =>
    call('edit_file', {
      path: paths[n * 331],
      old_string: `rent: ${n}00`,
      new_string: 'Rent is paid.',
    }),
  );
  const model = await instantModel(...edits);
  const { prompt } = project([{ type: 'user', text: 'Mark the rent as paid' }], agent, model);
  const grounded = prompt.tools.map(({ name, schema }) => ({
    name,
    schema: { ...schema, properties: { ...schema.properties, path: { enum: paths } } },
  }));
  const gaps = [];
  for (const { calls } of edits) {
    const reply = await ask(
      model,
      { prompt, shape: step(grounded), sampling: { temperature, seed: 1 } },
      undefined,
      () => {},
    );
    expect(reply.calls).toEqual(calls);
    const passes = model.passes.splice(0);
    gaps.push(...passes.slice(1).map(({ start }, index) => start - passes[index].end));
  }
  const name = `own work per pass, 10,000 paths in the grammar, temperature ${temperature}`;
  report(name, mean(gaps) + (await messageMs()), { unit: 'ms', atMost: 2 });
});

test('from a tool’s result to the next pass', async () => {
  const reads = [...Array(12).keys()].map((n) => call('read_file', { path: paths[n * 701] }));
  const model = await instantModel(...reads, { text: 'Read.' });
  const files = Object.fromEntries(
    paths.map((path) => [path, `${path} is a short note.\n`.repeat(40)]),
  );
  const chat = await startChat({ files, model });
  const { log } = chat.session;
  const results = [];
  const append = (entry) => (
    entry.type === 'result' && results.push(performance.now()),
    log.append(entry)
  );
  chat.session.log = { ...log, append };
  expect(await chat.send('Read some notes')).toBe('answered');
  const waits = results.map((at) => model.passes.find(({ start }) => start > at).start - at);
  report('from a result to the next pass, 10,000 files', mean(waits), { unit: 'ms', atMost: 20 });
});

test.runIf(transcriptFolder)('passes for a call (needs THIMBLE_TRANSCRIPTS)', async () => {
  const agent = await loadAgent('files', await memoryWorkspace({}));
  const calls = recordedTurns(agent.tools).flatMap((turn) => turn.calls);
  const model = await scripted.with({ grammar: true })(...calls.map((one) => ({ calls: [one] })));
  const { prompt } = project([{ type: 'user', text: 'Go' }], agent, model);
  const thoughts = (await steerTowards(noThoughts(qwen3), qwen3, qwen3Vocabulary())).tokens.length;
  let [passes, tokens] = [0, 0];
  for (const one of calls) {
    const reply = await ask(model, { prompt, shape: step(prompt.tools) });
    expect(reply.calls).toEqual([one]);
    passes += reply.usage.passes;
    tokens += reply.verbatim.tokens.length - thoughts;
  }
  report(`passes per token of ${calls.length} calls in Qwen3’s dialect`, passes / tokens, {
    atMost: 0.6,
  });
});
