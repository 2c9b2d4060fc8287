import type { FileInfo } from '../../core/files';
import type { BinItem } from '../../core/library';
import { cleanPath } from '../../core/path';
import { Draft } from '../draft';
import { binKey } from './journal';
import { locate, type Pack } from './packs';
import { versionsOf, type JournalRecord, type LinkRecord } from './records';
import type { Store, Write } from './store';

interface Doomed {
  files?: FileInfo[];
  binned?: BinItem[];
  history?: boolean;
}

/**
 * Deletes for good, along with the history that would keep the content alive. The transaction has
 * no put, so it works with storage full.
 */
async function free(store: Store, choose: (write: Write) => Doomed | Promise<Doomed>) {
  const partly = await store.write(async (write) => {
    const { files = [], binned = [], history } = await choose(write);
    write.commit(files.map((before) => ({ path: before.path, before })));
    for (const item of binned) write.delete('bin', binKey(item));

    const leaving = new Set(files.map(({ path }) => path));
    const live = new Set<string>();
    for (const { path, version } of write.tree.values()) if (!leaving.has(path)) live.add(version);
    const gone = new Set(
      [...files, ...binned]
        .map(({ version }) => version)
        .filter((version) => version && !live.has(version)),
    );
    const candidates = new Set(gone);
    for (const record of await write.all<JournalRecord>('journal')) {
      const versions = versionsOf(record);
      const dropped = history || versions.some((version) => gone.has(version));
      if (dropped) write.delete('journal', record.turn);
      for (const version of versions) (dropped ? candidates : live).add(version);
    }
    for (const { version } of await write.all<BinItem>('bin')) live.add(version);
    for (const { base } of await write.all<LinkRecord>('links'))
      for (const { version } of base) live.add(version);

    const livePacks = new Set([...live].map((version) => locate(version)[0]));
    const partly = new Map<string, number[]>();
    for (const version of candidates) {
      if (live.has(version)) continue;
      const [key, index] = locate(version);
      write.delete('texts', version);
      if (livePacks.has(key)) partly.set(key, [...(partly.get(key) ?? []), index]);
      else write.delete('packs', key);
    }
    return partly;
  });

  const blank = async (write: Write) => {
    for (const [key, indexes] of partly) {
      const pack = await write.get<Pack>('packs', key);
      if (pack)
        write.put(
          'packs',
          key,
          pack.map((part, at) => (indexes.includes(at) ? null : part)),
        );
    }
  };
  // This needs room. Without any, the few small contents stay until the rest of their pack goes.
  await store.write(blank, { quiet: true }).catch(() => undefined);
}

export const destroy = (store: Store, path: string) =>
  free(store, ({ tree }) => ({ files: new Draft(tree).within(cleanPath(path)) }));

export const emptyBin = (store: Store) =>
  free(store, async (write) => ({ binned: await write.all<BinItem>('bin') }));

export const clearHistory = (store: Store) => free(store, () => ({ history: true }));
