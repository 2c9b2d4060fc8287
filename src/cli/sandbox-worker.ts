import { parentPort } from 'node:worker_threads';
import { serve } from '../sandbox/serve';

serve(
  {
    post: (message) => parentPort?.postMessage(message),
    listen: (onMessage) => parentPort?.on('message', onMessage),
  },
  async (files) => (await import('../workspace/tables/engine')).openTables(files),
);
