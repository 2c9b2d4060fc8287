import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import { siteHandler } from './site';

// A browser's storage belongs to the port, so there is one default and no falling back to another.
const DEFAULT_PORT = 47813;
const HOST = '127.0.0.1';

function explain(error: unknown, port: number): unknown {
  const reason = {
    EADDRINUSE: `Port ${port} is in use. If Thimble is already running, open http://${HOST}:${port}/. If not, stop the program that holds the port.`,
    EACCES: `This account may not listen on port ${port}.`,
  }[(error as NodeJS.ErrnoException).code ?? ''];
  if (!reason) return error;
  return new Error(
    `${reason} You can name another with --port, but the browser keeps separate files, chats and models for each port.`,
    { cause: error },
  );
}

export async function serve(port = DEFAULT_PORT): Promise<void> {
  const folder = fileURLToPath(new URL('../app/', import.meta.url));
  if (!existsSync(`${folder}index.html`)) {
    throw new Error('The app has not been built. Run `npm run build` first.');
  }
  const server = createServer(siteHandler(folder));
  await once(server.listen(port, HOST), 'listening').catch((error: unknown) => {
    throw explain(error, port);
  });
  console.log(`Thimble is at http://${HOST}:${(server.address() as AddressInfo).port}/`);
}
