import type { Backups, OnProgress } from '../core/backup';
import type { BackupReply, BackupRequest } from './backup-worker';

/** A worker for each job, so that its memory and its connections go when it ends. */
function inWorker<Result>(request: Partial<BackupRequest>, onProgress?: OnProgress) {
  const worker = new Worker(new URL('./backup-worker.ts', import.meta.url), { type: 'module' });
  return new Promise<Result>((resolve, reject) => {
    worker.onmessage = ({ data }: MessageEvent<BackupReply>) => {
      if ('share' in data) onProgress?.(data.share);
      else if ('result' in data) resolve(data.result as Result);
      else reject(new Error(data.failure));
    };
    worker.onerror = () =>
      reject(new Error('A part of the app could not be loaded. Reload the page and try again.'));
    worker.postMessage(request);
  }).finally(() => worker.terminate());
}

export const backups: Backups = {
  create: (onProgress) => inWorker({ job: 'create' }, onProgress),
  inspect: (zip) => inWorker({ job: 'inspect', zip }),
  restore: (zip, onProgress) => inWorker({ job: 'restore', zip }, onProgress),
};
