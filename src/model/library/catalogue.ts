import type { Listing } from '../../core/model-host';

const LIBRARIES =
  'https://raw.githubusercontent.com/mlc-ai/binary-mlc-llm-libs/main/web-llm-models/v0_2_86/base/';
const MB = 1e6;
/** The window for which WebLLM states the memory that a model needs. */
const STATED_WINDOW = 4096;

type Row = [
  name: string,
  note: string,
  downloadMb: number,
  /** WebLLM's figures for the f16 and the f32 build. */
  memoryMb: [number, number],
  /** Numbers in the cache for each token: 2 × attention layers × key heads × head size. */
  cacheWidth: number,
  embeddingMb: number,
];

const ROWS: Row[] = [
  ['Qwen3-4B', 'Recommended', 2270, [3432, 4328], 73_728, 195],
  ['Qwen3-1.7B', 'For small GPUs', 980, [2037, 2635], 57_344, 156],
  ['Qwen3-8B', 'For large GPUs', 4620, [5696, 6853], 73_728, 312],
  ['Qwen3-0.6B', 'Single steps only', 350, [1403, 1925], 57_344, 78],
  ['Qwen3.5-9B', 'Rereads the chat after an edit', 5060, [6433, 7545], 16_384, 509],
  ['Qwen3.5-4B', 'Rereads the chat after an edit', 2390, [3868, 4680], 16_384, 318],
  ['Qwen3.5-2B', 'Rereads the chat after an edit', 1080, [2245, 2592], 6144, 255],
  ['Qwen2.5-3B-Instruct', '', 1750, [2505, 2894], 18_432, 156],
  ['Qwen2.5-Coder-3B-Instruct', 'Trained on code', 1750, [2505, 2894], 18_432, 156],
  ['Llama-3.2-3B-Instruct', '', 1820, [2264, 2952], 57_344, 197],
  ['Llama-3.2-1B-Instruct', 'Single steps only', 710, [879, 1129], 16_384, 132],
  ['SmolLM2-1.7B-Instruct', 'The model of the benchmarks', 970, [1774, 2692], 98_304, 51],
  ['SmolLM2-360M-Instruct', 'For tests', 210, [376, 580], 20_480, 24],
  ['SmolLM2-135M-Instruct', 'For tests', 280, [360, 719], 11_520, 114],
];

/** The models on offer, recommended ones first. Without `f16`, each in its f32 build. */
export const catalogue = (f16: boolean): Listing[] =>
  ROWS.map(([name, note, downloadMb, [half, full], cacheWidth, embeddingMb]) => {
    const float = f16 ? 'f16' : 'f32';
    const stem = `${name}-${name.includes('135M') ? `q0${float}` : `q4${float}_1`}`;
    const id = name.replace('-Instruct', '');
    const tokenMemory = cacheWidth * (f16 ? 2 : 4);
    const small = name.startsWith('SmolLM2');
    return {
      id,
      label: id.replace('Llama-', 'Llama ').replace(/-(?=[^-]+$)/, ' '),
      note,
      build: `${stem}-MLC`,
      source: {
        weights: `https://huggingface.co/mlc-ai/${stem}-MLC/resolve/main/`,
        library: `${LIBRARIES}${stem.replace('-Coder', '')}_cs1k-webgpu.wasm`,
      },
      downloadBytes: downloadMb * MB,
      baseMemory: (f16 ? half : full) * MB - tokenMemory * STATED_WINDOW,
      tokenMemory,
      largestBuffer: embeddingMb * MB,
      needsF16: f16,
      maxWindow: small ? 8192 : 32_768,
      defaultWindow: small ? 4096 : 8192,
    };
  });
