import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { version } from '../../package.json';
import type { McpToolDefinition } from '../core/custom-tool';
import { messageOf } from '../core/failure';
import type { McpServer } from '../core/policy';
import { NoAnswer, type ToolResult } from '../core/tool';
import { excerpt } from '../core/wording';

type Server = McpServer & { key?: string };

const CONNECT_MS = 15_000;
const CALL_MS = 60_000;
const IDLE_MS = 60_000;

/** A server may keep state for a session, so calls share one until it has been idle for a while. */
const open = new Map<string, { client: Promise<Client>; idle?: ReturnType<typeof setTimeout> }>();

async function connect({ name, url, key }: Server): Promise<Client> {
  const client = new Client({ name: 'thimble', version }, { versionNegotiation: { mode: 'auto' } });
  const requestInit: RequestInit = {
    headers: key ? { Authorization: `Bearer ${key}` } : {},
    credentials: 'omit',
    referrerPolicy: 'no-referrer',
    // Only the address that the user gave is trusted with the key and the arguments.
    redirect: 'error',
  };
  try {
    const transport = new StreamableHTTPClientTransport(new URL(url), { requestInit });
    await client.connect(transport, { timeout: CONNECT_MS });
    return client;
  } catch (error) {
    await client.close();
    const cause = excerpt(messageOf(error), 200);
    const fix = /\b40[13]\b|unauthori[sz]ed/i.test(`${cause} ${String(Object(error).status)}`)
      ? 'Check its key.'
      : 'Check that it is running at that address and allows this page (CORS).';
    throw new Error(`The MCP server ${name} could not be reached (${cause}). ${fix}`, {
      cause: error,
    });
  }
}

async function disconnect(id: string): Promise<void> {
  const connection = open.get(id);
  open.delete(id);
  clearTimeout(connection?.idle);
  await connection?.client.then((client) => client.close()).catch(() => undefined);
}

/** An open stream would keep a program from ending. */
export const disconnectAll = () => Promise.all([...open.keys()].map(disconnect));

async function using<Result>(server: Server, work: (client: Client) => Promise<Result>) {
  const id = JSON.stringify([server.url, server.key]);
  const connection = open.get(id) ?? { client: connect(server) };
  open.set(id, connection);
  clearTimeout(connection.idle);
  try {
    const result = await work(await connection.client);
    connection.idle = setTimeout(() => void disconnect(id), IDLE_MS);
    return result;
  } catch (error) {
    await disconnect(id);
    throw error;
  }
}

/** Each tool of the server, ready to be selected. */
export async function listMcpTools(server: Server): Promise<McpToolDefinition[]> {
  const { tools } = await using(server, (client) =>
    client.listTools(undefined, { timeout: CONNECT_MS, cacheMode: 'refresh' }),
  );
  return tools.map(({ name, description = '', inputSchema, annotations }) => ({
    kind: 'mcp',
    name: `mcp_${name.replace(/\W+/g, '_')}`.slice(0, 64),
    server: server.name,
    tool: name,
    description: description.slice(0, 4000),
    schema: inputSchema,
    effect: annotations?.readOnlyHint ? 'read' : 'irreversible',
  }));
}

export async function callMcpTool(
  server: Server,
  call: { name: string; arguments: Record<string, unknown> },
  signal: AbortSignal,
): Promise<ToolResult> {
  const { content, structuredContent, isError } = await using(server, (client) =>
    client.callTool(call, { signal, timeout: CALL_MS }).catch((error: unknown) => {
      const message = `The MCP server ${server.name} failed: ${excerpt(messageOf(error), 300)}.`;
      // Only a JSON-RPC error, whose code is negative, says that the server refused the call.
      throw Number(Object(error).code) < 0 ? new Error(message) : new NoAnswer(message);
    }),
  );
  const parts = content.map((part) => {
    if (part.type === 'text') return part.text;
    if (part.type === 'resource' && 'text' in part.resource) return part.resource.text;
    return part.type === 'resource_link' ? part.uri : `(${part.type} left out)`;
  });
  const text = parts.join('\n') || (structuredContent ? JSON.stringify(structuredContent) : '');
  if (isError) throw new Error(text || `${call.name} failed.`);
  return text ? { content: text } : { content: '(no output)', note: true };
}
