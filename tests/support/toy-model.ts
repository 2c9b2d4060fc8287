import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

export const SHARD_BYTES = 200_000;
export const SHARDS = [...Array(7).keys()].map((index) => `params_shard_${index}.bin`);

/** Writes the files of an MLC model that can be stored and verified, though not run. */
export function writeToyModel(folder, config = {}) {
  const tensor = { nbytes: SHARD_BYTES, format: 'raw', dtype: 'uint32' };
  const files = {
    'mlc-chat-config.json': JSON.stringify({
      quantization: 'q4f32_1',
      context_window_size: 10_000,
      model_config: { num_hidden_layers: 10, num_attention_heads: 4, hidden_size: 1000 },
      conv_template: {},
      tokenizer_files: ['tokenizer.json'],
      ...config,
    }),
    'tensor-cache.json': JSON.stringify({
      records: SHARDS.map((dataPath) => ({ dataPath, nbytes: SHARD_BYTES, records: [tensor] })),
    }),
    'tokenizer.json': '{"added_tokens": []}',
    'toy.wasm': Buffer.from('0061736d01000000', 'hex'),
    ...Object.fromEntries(SHARDS.map((name, index) => [name, Buffer.alloc(SHARD_BYTES, index)])),
  };
  mkdirSync(folder, { recursive: true });
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
}
