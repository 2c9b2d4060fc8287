import { z } from 'zod';
import type { Listing, Transfer } from '../../core/model-host';
import { sum } from '../../core/sum';
import { formatBytes } from '../../core/wording';
import { configSchema, describeModel, parseFile } from './describe';
import { CONFIG, INDEX, LIBRARY, SMALL_FILES, TOKENIZER, indexSchema } from './shelf';
import { discard, freeBytes, isIntact, readStored, removeModel, shardsOf, store } from './shelf';
import { folderSource, type Source } from './sources';

const PARALLEL_FILES = 3;

type Report = (progress: Transfer) => void;

const SCHEMAS = new Map<string, z.ZodType>([
  [CONFIG, configSchema],
  [INDEX, indexSchema],
  [TOKENIZER, z.object({ added_tokens: z.array(z.unknown()) })],
]);

/** A sign-in page or a cut file that was stored would break the model until it was deleted. */
function check(name: string, bytes: ArrayBuffer, size = bytes.byteLength): void {
  const schema = SCHEMAS.get(name);
  if (schema) parseFile(name, bytes, schema);
  if (name === LIBRARY && !WebAssembly.validate(bytes))
    throw new Error('The WebGPU library is not a WebAssembly file. Check where it comes from.');
  if (bytes.byteLength !== size)
    throw new Error(
      `${name} has ${bytes.byteLength} bytes instead of ${size}, so it was not kept. Try again.`,
    );
}

const noRoom = (detail: string) =>
  new Error(
    `${detail} Delete another model or free some disk space, then resume, or pick a smaller model.`,
  );

/** Stores the files of a model that are not stored yet. */
export async function fill(build: string, source: Source, report: Report): Promise<void> {
  async function keep(name: string, size?: number, onBytes?: (count: number) => void) {
    const bytes = await source(name, onBytes);
    check(name, bytes, size);
    await store(build, name, bytes).catch((error: unknown) => {
      throw (error as Error).name === 'QuotaExceededError' ? noRoom('Storage is full.') : error;
    });
  }

  for (const name of SMALL_FILES) if (!(await readStored(build, name))) await keep(name);
  const shards = await shardsOf(build);
  const arrived = new Map<string, number>();
  for (const { name, bytes } of shards) if (await readStored(build, name)) arrived.set(name, bytes);
  const missing = shards.filter(({ name }) => !arrived.has(name));
  const total = sum(shards, ({ bytes }) => bytes);
  const done = () => sum(arrived.values());
  const [needed, free = Infinity] = [total - done(), await freeBytes()];
  // Chromium reports about 10 GB whatever the disk holds, so a figure that high proves nothing.
  if (needed > free && free < 9e9)
    throw noRoom(
      `The model needs ${formatBytes(needed)}, and the browser reports ${formatBytes(free)} free.`,
    );

  let reported = 0;
  function progress(name: string, count: number) {
    arrived.set(name, count);
    if (performance.now() - reported < 100) return;
    reported = performance.now();
    report({ done: done(), total });
  }
  // A lane that fails lets the others finish their files, so that as much as possible is kept.
  const lanes = Array.from({ length: PARALLEL_FILES }, async () => {
    for (let shard; (shard = missing.shift());) {
      const { name, bytes } = shard;
      await keep(name, bytes, (count) => progress(name, count)).catch((error: unknown) => {
        missing.length = 0;
        throw error;
      });
      progress(name, bytes);
    }
  });
  await Promise.allSettled(lanes);
  await Promise.all(lanes);
}

/** Removes each file that is not as it was stored. Resolves with their names, and any missing. */
export async function verify(build: string, report: Report): Promise<string[]> {
  const names = [...SMALL_FILES, ...(await shardsOf(build)).map(({ name }) => name)];
  const damaged: string[] = [];
  for (const [done, name] of names.entries()) {
    report({ done, total: names.length });
    const file = await readStored(build, name);
    if (file && (await isIntact(file))) continue;
    damaged.push(name);
    await discard(build, name);
  }
  return damaged;
}

/** Everything is checked before anything is stored, so a wrong folder changes nothing. */
export async function importFolder(
  { folder, files, known }: { folder: string; files: File[]; known: Listing[] },
  report: Report,
): Promise<Listing> {
  const source = folderSource(files);
  const listed = known.find(({ build }) => build === folder);
  const build = !listed && known.some(({ id }) => id === folder) ? `${folder} (imported)` : folder;
  const described = await describeModel(build, source);
  for (const name of [CONFIG, INDEX]) {
    const kept = await (await readStored(build, name))?.text();
    if (kept !== undefined && kept !== new TextDecoder().decode(await source(name)))
      throw new Error(`Another model is stored as ${build}. Delete it, or rename the folder.`);
  }
  for (const name of [TOKENIZER, LIBRARY]) check(name, await source(name));
  for (const { dataPath, nbytes } of parseFile(INDEX, await source(INDEX), indexSchema).records)
    if (!files.some(({ name, size }) => name === dataPath && size === nbytes))
      throw new Error(`${dataPath} is missing from the folder or cut short. Copy it again.`);
  await fill(build, source, report).catch(async (error: unknown) => {
    // Files of a model that is not in the list could never be deleted.
    if (!known.some((listing) => listing.build === build)) await removeModel({ build });
    throw error;
  });
  return listed ?? described;
}
