import { z } from 'zod';
import { declaredDialect } from '../dialects/declared';
import { recognise } from '../dialects/recognise';
import { configSchema } from '../library/describe';
import { CONFIG, readStored, store, TOKENIZER } from '../library/shelf';
import { prove, type Engine, type Proof } from '../runtimes/engine';
import { readTokenizer } from '../tokenizer';

const SAMPLE =
  'The ferry leaves the north pier at seven each morning, and it calls at two small islands before ' +
  'it turns for home. In winter the crossing takes longer, so the crew serve soup and bread.';

const proofSchema = z.object({
  appends: z.boolean(),
  rollsBack: z.boolean(),
  guesses: z.boolean(),
});

async function storedText(build: string, name: string): Promise<string> {
  const file = await readStored(build, name);
  if (!file) throw new Error(`${name} is missing.`);
  return file.text();
}

/** The tokenizer and the dialect of a stored model. */
export async function readLanguage(build: string) {
  const config = configSchema.parse(JSON.parse(await storedText(build, CONFIG)));
  const vocabulary = readTokenizer(await storedText(build, TOKENIZER));
  const dialect =
    recognise(vocabulary.marks, config.model_type) ??
    declaredDialect(config.conv_template, vocabulary.marks);
  if (!dialect) throw new Error(`${CONFIG} declares no chat format.`);
  return { vocabulary, dialect, sample: (await vocabulary.encode([SAMPLE]))[0] ?? [] };
}

/** Proves the cache's short cuts the first time that a model meets a GPU and a browser. */
export async function proofFor(
  build: string,
  engine: Engine & { device: GPUDevice },
  sample: number[],
): Promise<Proof> {
  const { vendor, architecture, description } = engine.device.adapterInfo;
  const device = [vendor, architecture, description, navigator.userAgent].join(' ');
  const name = `proof-${encodeURIComponent(device)}`;
  const kept: unknown = await (await readStored(build, name))?.json().catch(() => undefined);
  const known = proofSchema.safeParse(kept).data;
  if (known) return known;
  // With a full disk the proof is simply made again next time.
  const keep = (proof: Proof) =>
    store(build, name, new TextEncoder().encode(JSON.stringify(proof)).buffer).catch(() => {});
  const proof = await prove(engine, sample, keep);
  await keep(proof);
  return proof;
}
