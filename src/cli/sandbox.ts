import { Worker } from 'node:worker_threads';
import type { ReadableFiles } from '../core/sandbox';
import type { Thread } from '../sandbox/lane';
import { sandboxInWorkers, tablesInWorker } from '../sandbox/ports';
import { workerFile } from './worker-file';

const HEAP_MB = 2048;

async function spawn(): Promise<Thread> {
  const worker = new Worker(await workerFile('sandbox-worker'), {
    env: {},
    execArgv: [],
    resourceLimits: { maxOldGenerationSizeMb: HEAP_MB },
  });
  return {
    post: (message) => worker.postMessage(message),
    listen: (onMessage) => worker.on('message', onMessage),
    onCrash: (listener) => worker.on('error', ({ message }) => listener(message)),
    terminate: () => void worker.terminate(),
    hold: (held) => (held ? worker.ref() : worker.unref()),
  };
}

export const createTables = (files: ReadableFiles) => tablesInWorker(spawn, files);

export const sandbox = sandboxInWorkers(spawn);
