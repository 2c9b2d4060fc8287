import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

const hashOf = (path) => createHash('sha256').update(readFileSync(path)).digest('base64');

/**
 * Turns the build in `folder` into another release, as uploading one would: every script has a new
 * name that starts with `next-`, and the old names are gone.
 */
export function becomeNextVersion(folder) {
  const paths = readdirSync(folder, { recursive: true }).filter((path) =>
    /\.(js|html)$/.test(path),
  );
  const scripts = new Set(
    paths.filter((path) => path.startsWith('assets')).map((p) => basename(p)),
  );
  const renamed = (name) => (scripts.has(name) ? `next-${name}` : name);
  const hashes = new Map();
  for (const path of paths.map((path) => join(folder, path))) {
    const before = hashOf(path);
    writeFileSync(path, readFileSync(path, 'utf8').replace(/(?<=[/"'`])[\w.-]+\.js\b/g, renamed));
    hashes.set(before, hashOf(path));
    renameSync(path, join(dirname(path), renamed(basename(path))));
  }
  const worker = join(folder, 'service-worker.js');
  const source = readFileSync(worker, 'utf8');
  writeFileSync(
    worker,
    source.replace(/(?<=sha256-)[\w+/=]+/g, (hash) => hashes.get(hash) ?? hash),
  );
}
