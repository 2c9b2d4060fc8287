import { json } from 'node:stream/consumers';
import { serveOnLoopback } from './loopback';
import { onModelsPage } from './mirror';

export { call, cutOff, fail, hang } from './script-steps';

const CORS = {
  'access-control-allow-origin': '*',
  'access-control-allow-headers': 'authorization, *',
};

async function play(reply, response) {
  const { raw = '', calls = [], cut, hangs, error, delay } = reply;
  if (error) {
    response.writeHead(400, { ...CORS, 'content-type': 'application/json' });
    return response.end(JSON.stringify({ error: { message: error.message } }));
  }
  response.writeHead(200, { ...CORS, 'content-type': 'text/event-stream' }).flushHeaders();
  const send = (delta, finish_reason = null) =>
    response.write(
      `data: ${JSON.stringify({ choices: [{ index: 0, delta, finish_reason }] })}\n\n`,
    );
  for (const content of raw.match(/\s*\S+|\s+/g) ?? []) {
    send({ content });
    if (delay) await new Promise((resolve) => setTimeout(resolve, delay));
  }
  for (const [index, { name, args }] of calls.entries()) {
    const text = typeof args === 'string' ? args : JSON.stringify(args);
    send({
      tool_calls: [{ index, id: `c${index}`, function: { name, arguments: text.slice(0, 5) } }],
    });
    send({ tool_calls: [{ index, function: { arguments: text.slice(5) } }] });
  }
  if (hangs) return;
  send({}, cut ? 'length' : calls.length ? 'tool_calls' : 'stop');
  response.end('data: [DONE]\n\n');
}

/**
 * A loopback OpenAI-compatible server that plays one reply for each request: text, `call`, `cutOff`,
 * `hang`, `fail`, `{ raw, delay }` for slow text, or a function from the request's body to one of
 * those. `requests` holds each body, `headers` their headers, and `add` queues more replies.
 */
export async function startScriptedServer(...replies) {
  const [requests, headers] = [[], []];
  const server = await serveOnLoopback(async (request, response) => {
    const answer = (status, body) =>
      response.writeHead(status, { ...CORS, 'content-type': 'application/json' }).end(body);
    if (request.method === 'OPTIONS') return answer(204);
    if (request.url === '/v1/models') return answer(200, '{"data": [{"id": "scripted"}]}');
    if (request.url !== '/v1/chat/completions') return answer(404, '{}');
    const body = await json(request);
    requests.push(body);
    headers.push(request.headers);
    const next = replies.shift() ?? { error: new Error('The script has no more replies.') };
    const reply = typeof next === 'function' ? await next(body) : next;
    await play(typeof reply === 'string' ? { raw: reply } : reply, response);
  });
  return {
    ...server,
    /** The model's id in Thimble, as an agent names it. */
    id: `scripted@${server.host}`,
    requests,
    headers,
    add: (...more) => replies.push(...more),
  };
}

/** Adds the server through the Models page and, unless `pick` is false, picks it. */
export const useServer = (page, { url, id }, { window, apiKey = '', pick = true } = {}) =>
  onModelsPage(page, async () => {
    await page.getByLabel('Server address').fill(url);
    await page.getByLabel('API key').fill(apiKey);
    await page.getByRole('button', { name: 'Add server' }).click();
    const row = page.locator(`li[data-id="${id}"]`);
    await row.waitFor();
    if (!pick) return;
    if (window) await row.getByRole('combobox').selectOption(String(window));
    await row.getByRole('button', { name: 'Use', exact: true }).click();
    await page.locator('[data-status="ready"]').waitFor();
  });
