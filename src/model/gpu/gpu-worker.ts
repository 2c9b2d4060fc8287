import type { Model, ModelProgress, ModelRequest, Prompt } from '../../core/model';
import { cachedRuntime } from '../runtimes/cached-runtime';
import type { Engine } from '../runtimes/engine';
import { engineOf, loadWebLlm } from '../runtimes/webllm';
import { createTokenModel } from '../token-model';
import { answerCalls, die, type Caller } from '../worker-calls';
import { proofFor, readLanguage } from './open-stored';

let model: Model;

const handlers = {
  async load(
    { id, build, window }: { id: string; build: string; window: number },
    { report }: Caller<number>,
  ) {
    const { vocabulary, dialect, sample } = await readLanguage(build);
    const engine = engineOf(await loadWebLlm(build, window, report), build);
    void engine.device.lost.then(() => die('the device was lost'));
    engine.device.addEventListener('uncapturederror', ({ error }) => {
      if (error instanceof GPUOutOfMemoryError) die('out of memory');
    });
    // After a failed pass nothing is known of the cache, so the worker is replaced.
    const fatal = (error: unknown) => {
      die(error);
      throw error;
    };
    const { forward, forwardEach } = engine;
    const guarded: Engine = {
      ...engine,
      forward: (tokens) => forward(tokens).catch(fatal),
      forwardEach: forwardEach && ((...input) => forwardEach(...input).catch(fatal)),
    };
    const runtime = cachedRuntime(guarded, await proofFor(build, engine, sample));
    model = await createTokenModel({ id, window, dialect, vocabulary, runtime });
    return { family: model.family, steerable: model.steerable };
  },
  count: (text: string) => model.count(text),
  measure: (prompt: Prompt) => model.measure(prompt),
  render: (prompt: Prompt) => model.render(prompt),
  warm: (prompt: Prompt) => model.warm(prompt),
  respond: (request: ModelRequest, { signal, report }: Caller<ModelProgress>) =>
    model.respond(request, signal, report),
};

export type GpuApi = typeof handlers;

answerCalls(handlers);
