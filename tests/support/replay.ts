import { expect } from 'vitest';
import { project } from '../../src/context/project';
import { qwen25 } from '../../src/model/dialects/qwen';
import { spell } from '../../src/model/pieces';
import { cachedRuntime } from '../../src/model/runtimes/cached-runtime';
import { prove } from '../../src/model/runtimes/engine';
import { createTokenModel } from '../../src/model/token-model';
import { ask, step } from './model-requests';
import { steerTowards } from './steer';
import { loadOnLavapipe } from './webgpu';

const WINDOW = 4096;
const STEERED = 1e4;
/** Qwen3 has one token for each of these. Spelled out, they would flatter forced text. */
const STAND_INS = {
  '<tool_call>': '<repo_name>',
  '</tool_call>': '<reponame>',
  '<tool_response>': '<file_sep>',
  '</tool_response>': '<filename>',
};
// Qwen3's dialect without its empty think block, which chat.completions would drop from the history.
const dialect = qwen25;

const withStandIns = (text) =>
  Object.entries(STAND_INS).reduce((all, [mark, standIn]) => all.replaceAll(mark, standIn), text);

/** One WebLLM engine, and two ways to have it write a given reply. Each resolves with what it cost. */
export async function replayers(id, agent) {
  let stockScript = [];
  const processor = {
    processLogits(logits) {
      logits[stockScript.shift() ?? end] = STEERED;
      return logits;
    },
    processSampledToken() {},
    resetState() {},
  };
  const { webllm, engine, sample, ...loaded } = await loadOnLavapipe(id, WINDOW, processor);
  const marks = new Map(loaded.vocabulary.marks);
  for (const [mark, standIn] of Object.entries(STAND_INS)) marks.set(mark, marks.get(standIn));
  const vocabulary = { ...loaded.vocabulary, marks };
  const end = marks.get('<|im_end|>');

  const proof = await prove(engine, sample);

  /** Thimble, with an empty cache. */
  async function open() {
    engine.reset();
    const real = cachedRuntime(engine, proof);
    let playing, onWarm;
    const runtime = {
      ...real,
      prefill: (...args) => real.prefill(...args).then(onWarm),
      async score(tokens, scoring) {
        const scores = await real.score(tokens, scoring);
        const token = await playing.script.next(tokens.slice(playing.total));
        // The real pick is still made, for what it costs.
        const likeliest = async (accept, spread) => {
          const own = await scores.likeliest(accept, spread);
          return accept(token) ? [{ token, logit: 0 }] : own;
        };
        return { ...scores, likeliest };
      },
    };
    const model = await createTokenModel({ id, window: WINDOW, dialect, vocabulary, runtime });
    const warmed = (begin) => Promise.all([new Promise((done) => (onWarm = done)), begin()]);

    /** Writes the reply of `entry` to `log`. With `stopAfter`, Stop is pressed after that many tokens. */
    async function thimble(log, entry, stopAfter = Infinity) {
      const { prompt } = project(log, agent, model);
      const raw = spell(dialect.reply(entry, prompt.tools));
      const script = await steerTowards(raw, dialect, vocabulary);
      const stop = new AbortController();
      const start = performance.now();
      let firstMs;
      playing = { script, total: (await model.measure(prompt)).total };
      const reply = await ask(
        model,
        { prompt, shape: step(prompt.tools) },
        stop.signal,
        (progress) => {
          if (progress.type !== 'token') return;
          firstMs ??= performance.now() - start;
          if (progress.tokens >= stopAfter) stop.abort();
        },
      );
      const ms = performance.now() - start;
      if (!stop.signal.aborted)
        expect.soft(reply).toMatchObject({ text: entry.text.trim(), calls: entry.calls });
      const { passes, prefilled } = reply.usage;
      const replay = { text: await model.render(prompt), tokens: script.tokens, stopAfter };
      return { reply, replay, cost: { ms, firstMs, passes, prefilled } };
    }

    return { model, thimble, warmed };
  }

  const ownWords = new Map();
  /** The same step through chat.completions, whose own replies are kept so that its cache can hit. */
  async function stock({ text, tokens, stopAfter }) {
    // Its cache hits only if one message is new, so a briefing and its request are sent as one.
    const joined = withStandIns(text).replace(
      /(?<=<\|im_start\|>user\n(?:(?!<\|im_).)*)<\|im_end\|>\n<\|im_start\|>user\n/gs,
      '\n\n',
    );
    const turns = [...joined.matchAll(/<\|im_start\|>(\w+)\n(.*?)<\|im_end\|>/gs)];
    const messages = turns.map(([, role, content]) => ({
      role,
      content: (role === 'assistant' && ownWords.get(content)) || content,
    }));
    stockScript = [...tokens];
    const start = performance.now();
    const request = {
      messages,
      temperature: 0,
      stream: true,
      stream_options: { include_usage: true },
    };
    let [said, firstMs, usage] = [''];
    for await (const chunk of await webllm.chat.completions.create(request)) {
      firstMs ??= performance.now() - start;
      said += chunk.choices[0]?.delta.content ?? '';
      usage ??= chunk.usage;
      if (tokens.length - stockScript.length >= stopAfter) await webllm.interruptGenerate();
    }
    const ms = performance.now() - start;
    // Its count includes the token that ends the turn. The first comes out of the prefill's pass.
    if (stopAfter === Infinity) expect.soft(usage.completion_tokens).toBe(tokens.length + 1);
    ownWords.set(await vocabulary.decode(tokens.slice(0, stopAfter)), said);
    const prefilled = usage.prompt_tokens;
    return {
      ms,
      firstMs,
      prefilled,
      passes: Math.ceil(prefilled / 1024) + usage.completion_tokens - 1,
    };
  }

  // Lavapipe compiles each shader at its first use, which neither side should pay for.
  await stock({
    text: `<|im_start|>user\n${'a b '.repeat(40)}<|im_end|>`,
    tokens: [100],
    stopAfter: Infinity,
  });
  await webllm.resetChat();
  return {
    open,
    stock,
    guesses: proof.guesses,
    reset: () => webllm.resetChat(),
    close: () => webllm.unload(),
  };
}
