import type { Library, OnProgress } from '../../core/library';
import { cleanPath } from '../../core/path';
import { Draft } from '../draft';
import { freePath } from '../free-path';
import { changesOf } from '../plan';
import { compare } from '../store/compare';
import { commitTurn } from '../store/journal';
import type { LinkRecord } from '../store/records';
import type { Store } from '../store/store';
import type { Job } from '../transfer/stash';
import { pull } from './pull';
import { isConflict, push } from './push';
import { baseOf, linkAt, stagedSteps, stampOf } from './staged';

/** A linked folder is a copy in the workspace. The disk is written only by `push`. */
export function linksOf(store: Store, startJob: (onProgress: OnProgress) => Job) {
  const all = () => store.database.getAll('links') as Promise<LinkRecord[]>;
  const staged = async (link: LinkRecord) => stagedSteps(link, await store.tree());
  /** Reading and writing a disk span many transactions, so tabs take turns. */
  const alone = async <Result>(work: () => Promise<Result>) =>
    navigator.locks.request('thimble:links', work);

  return {
    async links() {
      const links = (await all()).map(async (link) => {
        const steps = await staged(link);
        return {
          root: link.root,
          handle: link.handle,
          staged: changesOf(steps),
          stamp: stampOf(steps),
        };
      });
      return Promise.all(links);
    },
    link: (handle, onProgress) =>
      alone(async () => {
        const draft = new Draft(await store.tree());
        for (const other of await all()) {
          if (await other.handle.isSameEntry(handle))
            throw new Error(`That folder is already linked, as ${other.root}.`);
          // Its name stays taken even if the workspace's copy has been deleted.
          for (const info of other.base) if (info.path === other.root) draft.put(info);
        }
        const root = freePath(draft, cleanPath(handle.name) || 'Disk');
        await pull(store, { root, handle, base: [] }, startJob(onProgress));
      }),
    pull: (root, onProgress) =>
      alone(async () => pull(store, await linkAt(store, root), startJob(onProgress))),
    compareStaged: async (root, change) =>
      compare(await staged(await linkAt(store, root)), change, (file) => store.content(file)),
    async conflicts(root) {
      const link = await linkAt(store, root);
      const paths = [];
      for (const step of await staged(link))
        if (await isConflict(store, link, step)) paths.push(step.path);
      return paths;
    },
    push: (root, stamp) =>
      alone(async () => {
        const link = await linkAt(store, root);
        const steps = await staged(link);
        if (stampOf(steps) !== stamp)
          throw new Error('The files have changed since. Review them again.');
        return push(store, link, steps);
      }),
    keepBoth: (root, path) =>
      alone(async () => {
        const link = await linkAt(store, root);
        await store.write((write) => {
          const draft = new Draft(write.tree);
          const [aside, known] = [freePath(draft, path), baseOf(link).get(path)];
          for (const info of draft.within(path)) {
            draft.remove(info.path);
            draft.put({ ...info, path: aside + info.path.slice(path.length) }, info.path);
          }
          if (known) draft.put(known);
          return commitTurn(write, draft.steps(), crypto.randomUUID());
        });
        // A date that no file has makes the pull compare this one's bytes.
        const base = link.base.map((info) =>
          info.path === path ? { ...info, modified: -1 } : info,
        );
        await pull(
          store,
          { ...link, base },
          startJob(() => undefined),
        );
      }),
    unlink: (root) => alone(() => store.write((write) => write.delete('links', root))),
  } satisfies Partial<Library>;
}
