import { MLCEngine } from '@mlc-ai/web-llm';
import { LIBRARY, shelfUrl } from '../library/shelf';
import type { Engine } from './engine';
import { TILE } from './guess';

interface Tensor {
  shape: number[];
  copyFrom(source: Tensor | number[]): Tensor;
  toArray(): Float32Array;
  dispose(): void;
}

/**
 * The private parts of WebLLM 0.2.86 that are used, all of them in this file. Its public token path
 * cannot roll back, and sorts the whole vocabulary on the GPU at every pass to draw a token of its own.
 */
interface Pipeline {
  tvm: {
    withNewScope<Result>(work: () => Result): Result;
    getGlobalFunc(name: string): (...args: unknown[]) => void;
    scalar(value: number, type: string): unknown;
    empty(shape: number[], type: string, device: unknown): Tensor;
    cpu(): unknown;
    detachFromCurrentScope<Value>(value: Value): Value;
    lib: { webGPUContext: { device: GPUDevice } };
  };
  device: { sync(): Promise<void> };
  vm: { getFunction(name: string): (...args: unknown[]) => unknown };
  params: unknown;
  kvCache: unknown;
  rnnState: unknown;
  slidingWindowSize: number;
  filledKVCacheLength: number;
  forwardKnownTokens(tokens: number[], isPrefill: boolean): Promise<Tensor>;
  invokePrefill: (embeddings: Tensor) => unknown;
  resetChat(): void;
}

/** Whether the library has `batch_prefill`, with memory planned for the logits of a whole tile. */
function scoresEach({ tvm, vm }: Pipeline): boolean {
  return tvm.withNewScope(() => {
    const metadata = JSON.parse(String(vm.getFunction('_metadata')())) as {
      max_batch_size?: number;
    };
    return (metadata.max_batch_size ?? 1) >= TILE;
  });
}

/** The engine of a model that `webllm` has loaded. `held` is WebLLM's own count of its cache. */
export function engineOf(webllm: MLCEngine, build: string) {
  const loaded = webllm as unknown as { loadedModelIdToPipeline: Map<string, Pipeline> };
  const pipeline = loaded.loadedModelIdToPipeline.get(build);
  if (!pipeline) throw new Error('The device was lost while the model was loading.');
  const { tvm } = pipeline;

  const pop = (count: number) => {
    tvm.withNewScope(() => {
      const [sequence, tokens] = [tvm.scalar(0, 'int64'), tvm.scalar(count, 'int32')];
      tvm.getGlobalFunc('vm.builtin.kv_state_popn')(pipeline.kvCache, sequence, tokens);
    });
    pipeline.filledKVCacheLength -= count;
  };

  const forward = async (tokens: number[]) => {
    const onGpu = await pipeline.forwardKnownTokens(tokens, tokens.length > 1);
    const onCpu = tvm.withNewScope(() =>
      tvm.detachFromCurrentScope(tvm.empty(onGpu.shape, 'float32', tvm.cpu()).copyFrom(onGpu)),
    );
    await pipeline.device.sync();
    const logits = onCpu.toArray();
    for (const tensor of [onGpu, onCpu]) tensor.dispose();
    return logits;
  };

  // WebLLM asks its library for the last position only. For this pass, it is made to ask for more.
  const forwardEach = async (tokens: number[], count: number) => {
    const { invokePrefill, vm, kvCache, params, device } = pipeline;
    const positions = [...tokens.keys()].slice(-count);
    pipeline.invokePrefill = (embeddings) => {
      const wanted = tvm.empty([count], 'int32', device).copyFrom(positions);
      return vm.getFunction('batch_prefill')(embeddings, wanted, kvCache, params);
    };
    const all = await forward(tokens).finally(() => (pipeline.invokePrefill = invokePrefill));
    const width = all.length / count;
    return positions.map((_, row) => all.subarray(row * width, (row + 1) * width));
  };

  const engine: Engine = {
    forward,
    forwardEach: scoresEach(pipeline) ? forwardEach : undefined,
    pop: pipeline.rnnState || pipeline.slidingWindowSize !== -1 ? undefined : pop,
    reset: () => pipeline.resetChat(),
  };
  return {
    ...engine,
    device: tvm.lib.webGPUContext.device,
    held: () => pipeline.filledKVCacheLength,
  };
}

/** Puts a stored model on the GPU. */
export async function loadWebLlm(
  build: string,
  window: number,
  onProgress?: (progress: number) => void,
): Promise<MLCEngine> {
  const record = { model_id: build, model: shelfUrl(build), model_lib: shelfUrl(build, LIBRARY) };
  const webllm = new MLCEngine({
    appConfig: { model_list: [record] },
    initProgressCallback: ({ progress }) => onProgress?.(progress),
  });
  await webllm.reload(build, {
    context_window_size: window,
    sliding_window_size: -1,
    max_history_size: 1,
  });
  return webllm;
}
