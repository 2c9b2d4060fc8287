import { proxy, wrap, type Remote } from 'comlink';
import type { Backups } from '../core/backup';

/** A worker for each job, so that its memory and its connections go when it ends. */
function inWorker<Result>(job: (remote: Remote<Backups>) => Promise<Result>) {
  const worker = new Worker(new URL('./backup-worker.ts', import.meta.url), { type: 'module' });
  return new Promise<Result>((resolve, reject) => {
    worker.onerror = () =>
      reject(new Error('A part of the app could not be loaded. Reload the page and try again.'));
    job(wrap<Backups>(worker)).then(resolve, reject);
  }).finally(() => worker.terminate());
}

export const backups: Backups = {
  create: (onProgress) => inWorker((remote) => remote.create(proxy(onProgress))),
  inspect: (zip) => inWorker((remote) => remote.inspect(zip)),
  restore: (zip, onProgress) => inWorker((remote) => remote.restore(zip, proxy(onProgress))),
};
