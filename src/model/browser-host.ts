import type { ModelHost, Seat } from '../core/model-host';
import { inspectGpu } from './gpu/inspect';
import { GpuSeat } from './gpu/seat';
import { catalogue } from './library/catalogue';
import type { DownloadApi } from './library/download-worker';
import { freeBytes, removeModel, storedSizes } from './library/shelf';
import { WorkerLink } from './worker-calls';

/** Each job has a worker of its own, which is simply ended to pause it. */
async function inWorker<Result>(
  work: (link: WorkerLink<DownloadApi>) => Promise<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  signal?.throwIfAborted();
  const link = new WorkerLink<DownloadApi>(
    new Worker(new URL('./library/download-worker.ts', import.meta.url), { type: 'module' }),
  );
  signal?.addEventListener('abort', () => link.close('The download was paused.'));
  return work(link).finally(() => link.close());
}

export function browserHost(): ModelHost {
  let listener: ((seat: Seat) => void) | undefined;
  const seat = new GpuSeat((status) => listener?.(status));
  return {
    inspectGpu,
    catalogue,
    freeBytes,
    stored: storedSizes,
    remove: removeModel,
    async download({ label, build, source }, mirror, job) {
      if (!source) throw new Error(`Files of ${label} are missing. Import its folder again.`);
      await inWorker((link) => link.call('download', { build, source, mirror }, job), job.signal);
    },
    verify: ({ build }, job) => inWorker((link) => link.call('verify', build, job), job.signal),
    describe: (source, mirror) => inWorker((link) => link.call('describe', { source, mirror })),
    importFolder(files, known, job) {
      const folder = files[0]?.webkitRelativePath.split('/')[0] || 'Imported model';
      const input = { folder, files, known };
      return inWorker((link) => link.call('importFolder', input, job), job.signal);
    },
    load: (listing, window, ifFree) => seat.load(listing, window, ifFree),
    unload: () => seat.unload(),
    watchSeat: (watcher) => (listener = watcher),
    discover: async (...args) => (await import('./servers')).discover(...args),
    connect: async (...args) => (await import('./servers')).connect(...args),
  };
}
