import { once } from 'node:events';
import { createServer } from 'node:http';

/** Serves `handler` on this machine, on a free port unless one is given. */
export async function serveOnLoopback(handler, port = 0) {
  const server = createServer(handler).listen(port, '127.0.0.1');
  await once(server, 'listening');
  const host = `127.0.0.1:${server.address().port}`;
  return {
    host,
    url: `http://${host}`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
