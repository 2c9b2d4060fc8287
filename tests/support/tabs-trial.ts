import { expect } from 'vitest';
import { openApp } from './browser';
import { addFiles, command, newTab, stored, temporaryFolder, toolCommand } from './device';
import { seeded } from './long-chat';

/** Makes changes as fast as the tab allows, and gives those that it was told had been made. */
async function work(page, name, count, random) {
  const made = { lines: [], files: {}, refused: 0 };
  await command(page, '/new');
  for (let n = 0; n - made.refused < count; n++) {
    const [text, roll, [own]] = [`${name}${n}\n`, random(), Object.keys(made.files)];
    const path = `pile/${name}${n}.txt`;
    const [tool, args, record] =
      roll < 0.5
        ? [
            'write_file',
            { path: 'both.log', content: text, mode: 'append' },
            () => made.lines.push(text),
          ]
        : roll < 0.8 || !own
          ? ['write_file', { path, content: text }, () => (made.files[path] = text)]
          : [
              'move_file',
              { path: own, to: path },
              () => {
                made.files[path] = made.files[own];
                Reflect.deleteProperty(made.files, own);
              },
            ];
    const status = await toolCommand(page, tool, args);
    if (status === 'ok') record();
    // Only the shared file can be in the way, and then the tab must be told so.
    else expect([status, args.path, ++made.refused < count]).toEqual(['error', 'both.log', true]);
  }
  return made;
}

/** Two tabs change one workspace at once, half of the time by adding to the same file. */
export async function tabsTrial({ seed, changes }) {
  const app = await openApp({ profile: temporaryFolder(), webgpu: false });
  try {
    await addFiles(app.page, { 'both.log': 'start\n' });
    const tabs = { a: app.page, b: await newTab(app) };
    const made = await Promise.all(
      Object.entries(tabs).map(([name, page], n) =>
        work(page, name, changes / 2, seeded(seed + n)),
      ),
    );
    const { files, stores } = await stored(app.page);
    const { 'both.log': shared, ...own } = files;
    const lines = shared.match(/^[ab].*\n/gm);
    expect(own).toEqual({ ...made[0].files, ...made[1].files });
    expect(lines.filter((line) => line[0] === 'a')).toEqual(made[0].lines);
    expect(lines.filter((line) => line[0] === 'b')).toEqual(made[1].lines);
    expect(stores.entries.filter(([, { status }]) => status === 'ok')).toHaveLength(changes);
    expect(stores.chats).toHaveLength(2);
    expect(app.errors).toEqual([]);
    return {
      shared: lines.length,
      handovers: lines.filter((line, n) => n > 0 && line[0] !== lines[n - 1][0]).length,
      refused: made[0].refused + made[1].refused,
    };
  } finally {
    await app.close();
  }
}
