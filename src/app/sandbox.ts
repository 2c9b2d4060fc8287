import type { ReadableFiles } from '../core/sandbox';
import type { Thread } from '../sandbox/lane';
import { sandboxInWorkers, tablesInWorker } from '../sandbox/ports';

function spawn(): Thread {
  const worker = new Worker(new URL('./sandbox-worker.ts', import.meta.url), { type: 'module' });
  return {
    post: (message) => worker.postMessage(message),
    listen: (onMessage) => worker.addEventListener('message', ({ data }) => onMessage(data)),
    onCrash: (listener) =>
      worker.addEventListener('error', ({ message }) =>
        listener(message || 'A part of the app could not be loaded. Reload the page.'),
      ),
    terminate: () => worker.terminate(),
  };
}

export const createTables = (files: ReadableFiles) => tablesInWorker(spawn, files);

export const sandbox = sandboxInWorkers(spawn);
