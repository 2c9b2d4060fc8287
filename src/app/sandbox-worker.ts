import { serve } from '../sandbox/serve';

serve(
  {
    post: (message) => postMessage(message),
    listen: (onMessage) => addEventListener('message', ({ data }) => onMessage(data)),
  },
  async (files) => (await import('../workspace/tables/engine')).openTables(files),
);
