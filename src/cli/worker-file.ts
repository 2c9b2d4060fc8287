import { existsSync } from 'node:fs';
import { mkdir, rename, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const here = dirname(fileURLToPath(import.meta.url));
const bundles = new Map<string, Promise<string>>();

/** Node 20 cannot start a worker from TypeScript, so tests, which run the source, bundle it first. */
async function bundle(name: string): Promise<string> {
  const { rolldown } = await import('rolldown');
  const build = await rolldown({
    input: join(here, `${name}.ts`),
    platform: 'node',
    external: /^[^./]/,
    logLevel: 'silent',
  });
  const names = '[name]-[hash].mjs';
  const { output } = await build.generate({ entryFileNames: names, chunkFileNames: names });
  await build.close();
  const folder = join(here, '../../node_modules/.cache/thimble-workers');
  await mkdir(folder, { recursive: true });
  for (const chunk of output) {
    const file = join(folder, chunk.fileName);
    if (chunk.type !== 'chunk' || existsSync(file)) continue;
    // Test processes run side by side, and none may start a half-written file.
    await writeFile(`${file}.${process.pid}`, chunk.code);
    await rename(`${file}.${process.pid}`, file);
  }
  return join(folder, output[0].fileName);
}

/** The script that runs src/cli/NAME.ts, one of the files named `*-worker.ts`. */
export async function workerFile(name: string): Promise<string> {
  if (import.meta.env.MODE === 'test') {
    const file = bundles.get(name) ?? bundle(name);
    bundles.set(name, file);
    return file;
  }
  // The build puts this code in cli.js or in a chunk under cli/, and the workers under cli/.
  return join(here, existsSync(join(here, 'cli.js')) ? 'cli' : '', `${name}.js`);
}
