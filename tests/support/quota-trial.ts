import { expect } from 'vitest';
import { appReady } from './browser';
import {
  addFiles,
  button,
  command,
  fileInTree,
  openWithQuota,
  stored,
  toolCommand,
} from './device';
import { seeded } from './long-chat';

const FULL = /Storage is full.*Delete/;

/** Fills a real quota with ever smaller files and then with chat, until not even a message fits. */
export async function quotaTrial({ seed, quota }) {
  const random = seeded(seed);
  // Random, since the database compresses what it stores.
  const noise = (length) =>
    Buffer.from(Uint8Array.from({ length: length * 0.75 }, () => random() * 256)).toString(
      'base64',
    );
  const app = await openWithQuota(quota);
  const { page } = app;
  try {
    const kept = {};
    let refused = 0;
    for (let size = quota / 4; size > quota / 100;) {
      const name = `${String(Object.keys(kept).length).padStart(3, '0')}.bin`;
      const file = { [name]: noise(size) };
      const said = await addFiles(page, file);
      if (said.startsWith('Added')) Object.assign(kept, file);
      else {
        expect(said).toMatch(FULL);
        [size, refused] = [size / 4, refused + 1];
      }
    }
    // As when other programs fill the disk: now even the smallest write is too much.
    const { usage } = await page.evaluate(() => navigator.storage.estimate());
    await app.setQuota(usage - quota / 16);
    let said;
    for (let n = 0; !FULL.test(said); n++) {
      expect(n, 'the quota is reached').toBeLessThan(40);
      const [path, content] = [`note-${n}.txt`, noise(20_000)];
      said = await toolCommand(page, 'write_file', { path, content });
      if (said === 'ok') kept[path] = content;
    }

    await page.reload();
    await appReady(page);
    const { files, stores } = await stored(page);
    // The last call may have been made with no room to record its result, and is then shown as unknown.
    const unknown = stores.entries?.at(-1)[1].type === 'started';
    expect(files).toMatchObject(kept);
    expect(Object.keys(files).length - Object.keys(kept).length).toBeLessThanOrEqual(
      Number(unknown),
    );

    await fileInTree(page, '000.bin').click({ button: 'right' });
    await button(page, 'Delete for good…').click();
    await button(page, 'Delete for good').click();
    await fileInTree(page, '000.bin').waitFor({ state: 'detached' });
    await command(page, '/new');
    // The browser frees a large file's room a moment after its record.
    await expect
      .poll(() => addFiles(page, { 'again.bin': noise(quota / 32) }), {
        interval: 1000,
        timeout: 60_000,
      })
      .toMatch(/^Added 1/);
    expect(await toolCommand(page, 'write_file', { path: 'last.txt', content: 'room' })).toBe('ok');
    expect(app.errors).toEqual([]);
    return { files: Object.keys(kept).length, refused };
  } finally {
    await app.close();
  }
}
