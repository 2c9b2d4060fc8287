import { once } from 'node:events';
import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';

// A browser's storage belongs to the port, so there is one default and no falling back to another.
const DEFAULT_PORT = 47813;

export async function serve(port = DEFAULT_PORT): Promise<void> {
  const server = createServer(sirv(fileURLToPath(new URL('../app', import.meta.url))));
  await once(server.listen(port, '127.0.0.1'), 'listening');
  console.log(`Thimble is at http://127.0.0.1:${port}/`);
}
