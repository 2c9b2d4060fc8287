import { z } from 'zod';
import { WINDOWS, type Listing } from '../../core/model-host';
import { sum } from '../../core/sum';
import { CONFIG, INDEX, indexSchema } from './shelf';
import type { Source } from './sources';

/** What WebLLM needs beside weights and cache, judged from its figures for the listed models. */
const WORKING_MEMORY = 600e6;

const shape = z.object({
  num_hidden_layers: z.number(),
  num_attention_heads: z.number(),
  num_key_value_heads: z.number().optional(),
  hidden_size: z.number(),
  head_dim: z.number().optional(),
});

export const configSchema = z.object({
  model_type: z.string().default(''),
  quantization: z.string().default(''),
  context_window_size: z.number().default(-1),
  model_config: z.looseObject({ text_config: z.unknown().optional() }).default({}),
  conv_template: z.unknown(),
  tokenizer_files: z.array(z.string()),
});

export function parseFile<Value>(
  name: string,
  bytes: ArrayBuffer,
  schema: z.ZodType<Value>,
): Value {
  try {
    return schema.parse(JSON.parse(new TextDecoder().decode(bytes)));
  } catch (cause) {
    throw new Error(
      `${name} is not that of an MLC model. Check the address, and that the network does not ` +
        'ask you to sign in.',
      { cause },
    );
  }
}

/** The listing of a model that is not in the catalogue, from its own files. */
export async function describeModel(build: string, source: Source): Promise<Listing> {
  const config = parseFile(CONFIG, await source(CONFIG), configSchema);
  const shards = parseFile(INDEX, await source(INDEX), indexSchema).records;
  const declared = config.context_window_size > 0 ? config.context_window_size : Infinity;
  const maxWindow = WINDOWS.findLast((window) => window <= declared);
  if (!maxWindow)
    throw new Error(`${build} holds ${declared} tokens. Thimble needs a model that holds 4,096.`);
  const needsF16 = config.quantization.includes('f16');
  const layers = shape.safeParse(config.model_config.text_config ?? config.model_config).data;
  const cacheWidth = layers
    ? 2 *
      layers.num_hidden_layers *
      (layers.num_key_value_heads ?? layers.num_attention_heads) *
      (layers.head_dim || layers.hidden_size / layers.num_attention_heads)
    : 0;
  const buffers = shards
    .flatMap(({ records }) => records)
    .map(({ nbytes, format, dtype }) =>
      format === 'f32-to-bf16' && dtype === 'float32' ? nbytes * 2 : nbytes,
    );
  return {
    id: build,
    label: build,
    note: 'Added by you',
    build,
    downloadBytes: sum(shards, ({ nbytes }) => nbytes),
    baseMemory: buffers.reduce((a, b) => a + b, WORKING_MEMORY),
    tokenMemory: cacheWidth * (needsF16 ? 2 : 4),
    largestBuffer: Math.max(0, ...buffers),
    needsF16,
    maxWindow,
    defaultWindow: Math.min(...WINDOWS),
  };
}

/** The listing of a model on a hub or on any web server. */
export async function describeAddress(
  given: NonNullable<Listing['source']>,
  open: (source: NonNullable<Listing['source']>) => Source,
): Promise<Listing> {
  const url = new URL(given.weights);
  const path = url.pathname.replace('/tree/', '/resolve/').replace(/\/*$/, '/');
  const isRepository = url.host === 'huggingface.co' && !path.includes('/resolve/');
  const weights = new URL(isRepository ? `${path}resolve/main/` : path, url).href;
  const name =
    path
      .replace(/\/resolve\/.*/, '')
      .split('/')
      .findLast(Boolean) ?? url.host;
  const source = { weights, library: given.library };
  return { ...(await describeModel(decodeURIComponent(name), open(source))), source };
}
