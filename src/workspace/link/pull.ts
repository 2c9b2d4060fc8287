import { sameBytes } from '../../core/bytes';
import { Draft, folderInfo, isSame } from '../draft';
import { changesOf } from '../plan';
import { commitTurn } from '../store/journal';
import type { LinkRecord } from '../store/records';
import type { Store } from '../store/store';
import { incoming, stash, type Job } from '../transfer/stash';
import { walk } from './disk';
import { baseOf } from './staged';

/** Brings in what changed on disk. A file that changed on both sides stays as it is on each. */
export async function pull(store: Store, link: LinkRecord, job: Job): Promise<number> {
  const disk = await walk(link.handle, link.root, job.signal);
  const [base, tree] = [baseOf(link), await store.tree()];
  const changed = [...disk].flatMap(([path, file]) => {
    const known = base.get(path);
    if (!file || !isSame(tree.get(path), known)) return [];
    if (known?.size === file.size && known.modified === file.lastModified) return [];
    const source = incoming(path, file);
    const read = async () => {
      const data = await source.read();
      if (!data || known?.kind !== 'file' || !sameBytes(data, await store.content(known)))
        return data;
      known.modified = file.lastModified;
      return undefined;
    };
    return { ...source, read };
  });

  return stash(store, changed, job, async (write, stored) => {
    const draft = new Draft(write.tree);
    const untouched = (path: string) => isSame(draft.get(path), base.get(path));
    for (const info of [...base.values()].sort((a, b) => b.path.length - a.path.length)) {
      const { path, kind } = info;
      if (disk.has(path) && (kind === 'file') === !!disk.get(path)) continue;
      if (untouched(path) && draft.within(path).length === 1) draft.remove(path);
      if (!draft.get(path)) base.delete(path);
    }
    const folders = [...disk]
      .filter(([path, file]) => !file && !base.has(path))
      .map(([path]) => folderInfo(path));
    for (const info of [...folders, ...stored]) {
      const there = draft.get(info.path);
      const fits = untouched(info.path) && (there?.kind ?? info.kind) === info.kind;
      if (draft.blocker(info.path) || !(fits || isSame(there, info))) continue;
      draft.put(info);
      base.set(info.path, info);
    }
    const steps = draft.steps();
    write.put('links', link.root, { ...link, base: [...base.values()] });
    if (link.base.length) await commitTurn(write, steps, crypto.randomUUID());
    else write.commit(steps);
    return changesOf(steps).length;
  });
}
