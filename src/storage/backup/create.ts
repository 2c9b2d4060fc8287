import type { OnProgress } from '../../core/backup';
import { sha256 } from '../../core/bytes';
import { writeArchive } from './archive';
import { FORMAT, MANIFEST, type Manifest } from './manifest';
import { snapshot, type Page, type Source } from './snapshot';

const bytesOf = async (blob: Blob) => new Uint8Array(await blob.arrayBuffer());

/** Adds the page and its binaries, and gives its line in the manifest. */
async function addPage(archive: ReturnType<typeof writeArchive>, page: Page, onAdded: () => void) {
  const [json, pack] = await Promise.all([bytesOf(page.json), bytesOf(page.pack)]);
  await archive.add(page.name, json, true);
  onAdded();
  for (const { names, data } of page.binaries) {
    const content = data instanceof Blob ? data : pack.subarray(...data);
    for (const name of names) await archive.add(name, content);
    onAdded();
  }
  return { store: page.store, name: page.name, sha256: await sha256(json) };
}

/** Writes nothing to the browser's storage, so it works when that is full. */
export async function createBackup(sources: Source[], onProgress: OnProgress): Promise<Blob> {
  const snapshots = await Promise.all(sources.map(snapshot));
  const total = snapshots
    .flatMap(({ pages }) => pages)
    .reduce((sum, { binaries }) => sum + 1 + binaries.length, 0);
  const archive = writeArchive();
  const manifest: Manifest = { format: FORMAT, created: Date.now(), counts: {}, databases: [] };
  let done = 0;
  for (const { name, version, counts, pages } of snapshots) {
    const listed = [];
    for (const page of pages)
      listed.push(await addPage(archive, page, () => onProgress(++done / total)));
    Object.assign(manifest.counts, counts);
    manifest.databases.push({ name, version, pages: listed });
  }
  await archive.add(MANIFEST, new TextEncoder().encode(JSON.stringify(manifest, null, 1)), true);
  return archive.close();
}
