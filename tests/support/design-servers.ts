import { Readable } from 'node:stream';
import { createMcpHandler, McpServer } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { serveOnLoopback } from './loopback';

const CORS = {
  'access-control-allow-origin': '*',
  'access-control-allow-headers': '*, authorization',
  'access-control-allow-methods': '*',
  'access-control-expose-headers': '*',
};

/** A loopback server that answers with `handle(request)`, and records each request's path. */
export async function startSite(handle, { cors = true } = {}) {
  const requests = [];
  const server = await serveOnLoopback(async (incoming, outgoing) => {
    const { method, headers } = incoming;
    const allow = cors ? CORS : {};
    if (method === 'OPTIONS') return outgoing.writeHead(204, allow).end();
    requests.push(incoming.url);
    const body = method === 'POST' ? Buffer.concat(await incoming.toArray()) : undefined;
    const response = await handle(
      new Request(server.url + incoming.url, { method, headers, body }),
    );
    outgoing.writeHead(response.status, { ...Object.fromEntries(response.headers), ...allow });
    if (response.body) Readable.fromWeb(response.body).pipe(outgoing);
    else outgoing.end();
  });
  return { ...server, requests };
}

export const htmlPage = (body) =>
  new Response(`<html><script>hidden()</script><body>${body}</body></html>`, {
    headers: { 'content-type': 'text/html' },
  });

/** A server built with the official SDK. `notes` holds what `add-note` was given. */
export async function startMcpServer({ key } = {}) {
  const notes = [];
  const say = (text) => ({ content: [{ type: 'text', text }] });
  const handler = createMcpHandler(() => {
    const server = new McpServer({ name: 'kitchen', version: '1.0.0' });
    server.registerTool(
      'convert',
      {
        description: 'Convert cups to millilitres.',
        inputSchema: z.object({ cups: z.number().positive() }),
        annotations: { readOnlyHint: true },
      },
      ({ cups }) =>
        cups > 100 ? { ...say('Too many cups.'), isError: true } : say(`${cups * 240} ml`),
    );
    server.registerTool(
      'add-note',
      {
        description: 'Add a note to the shared board.',
        inputSchema: z.object({ text: z.string(), pin: z.string().optional() }),
      },
      (note) => (notes.push(note), say(`Added ${JSON.stringify(note)}`)),
    );
    return server;
  });
  const site = await startSite((request) =>
    key && request.headers.get('authorization') !== `Bearer ${key}`
      ? new Response('', { status: 401 })
      : handler.fetch(request),
  );
  return { ...site, url: `${site.url}/mcp`, notes };
}
