import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { conversation, openApp, send } from '../support/browser';
import { designer } from '../support/design-page';
import { htmlPage, startMcpServer, startSite } from '../support/design-servers';
import { call, startScriptedServer, useServer } from '../support/scripted-server';

let app, page, ui;
const servers = [];
const started = async (starting) => servers[servers.push(await starting) - 1];

beforeAll(async () => {
  app = await openApp({ webgpu: false });
  ({ page } = app);
  page.setDefaultTimeout(20_000);
  ui = designer(page);
});
afterEach(() => expect(app.errors).toEqual([]));
afterAll(async () => {
  await app?.close();
  for (const server of servers) server.close();
});

test('single MCP tools are selected with their cost, marked while in use, and can be turned off', async () => {
  const mcp = await started(startMcpServer({ key: 'kitchen-key-1' }));
  await ui.list('Connections');
  await ui.field('Server name').fill('kitchen');
  await ui.field('Address').fill(mcp.url);
  await ui.field('Key, if it needs one').fill('kitchen-key-1');
  await ui.button('Add the server').click();
  await ui.button('Remove kitchen').waitFor();
  await ui.install({ name: 'cook' });
  expect(mcp.requests).toEqual([]);
  await ui.edit('cook', 'Tools');
  await ui.button('Add MCP tools').click();
  await ui
    .group('mcp_convert')
    .getByText(/^\d+\stokens$/)
    .waitFor();
  await page.getByRole('checkbox', { name: 'mcp_add_note' }).check();
  await ui.button('Done').click();
  await ui.save();

  await ui.chatAs('cook');
  await page.getByText('MCP: kitchen').waitFor();
  expect(await ui.tool('mcp_add_note', { text: 'milk' }, ['cannot be undone', 'Allow'])).toContain(
    'Added',
  );
  expect(await ui.tool('mcp_convert', { cups: 1 })).toContain('There is no tool');
  await ui.list('Connections');
  await ui.field('kitchen').uncheck();
  await ui.chatAs('cook');
  await page.getByText('MCP: kitchen').waitFor({ state: 'hidden' });
  expect(await ui.tool('mcp_add_note', { text: 'eggs' })).toContain('There is no tool');
  expect(mcp.notes).toEqual([{ text: 'milk' }]);
});

test('web tools are off until turned on, ask before each host, and explain a CORS failure', async () => {
  const tides = await started(startSite(() => htmlPage('<p>High tide at noon.</p>'.repeat(400))));
  const closed = await started(startSite(() => htmlPage('Private'), { cors: false }));
  const search = await started(
    startSite(({ url }) =>
      url.endsWith('/away')
        ? Response.redirect(tides.url)
        : Response.json({ results: [{ url: tides.url, title: 'Tides' }] }),
    ),
  );
  await ui.install({ name: 'surfer', tools: ['web_search', 'web_fetch'] });
  await ui.chatAs('surfer');
  expect(await ui.tool('web_fetch', { url: tides.url })).toContain('There is no tool');
  await ui.list('Connections');
  await ui.field('Turn on web tools').check();
  await ui.field('Search server').fill(search.url);
  await ui.button('Save the search server').click();
  await expect.poll(() => ui.button('Save the search server').isDisabled()).toBe(true);

  await ui.chatAs('surfer');
  await page.getByText('Web', { exact: true }).waitFor();
  expect(await ui.tool('web_search', { query: 'tides' }, [search.host, 'Allow'])).toContain(
    '[1] Tides',
  );
  await ui.tool('web_fetch', { url: '1' }, [tides.host, 'Deny']);
  await ui.tool('web_fetch', { url: `${search.url}/away` }, ['Follows a redirect', 'Deny']);
  expect(tides.requests).toEqual([]);
  expect(await ui.tool('web_fetch', { url: '1' }, [tides.host, 'Allow'])).toMatch(
    /at noon[^]*\[More: web_fetch url="1" offset=/,
  );
  expect(await ui.tool('web_fetch', { url: closed.url }, [closed.host, 'Allow'])).toContain('CORS');
});

test('an agent runs on a model server of its own, marked while another delegates to it', async () => {
  const small = await started(
    startScriptedServer(
      call('delegate', { agent: 'expert', task: 'Why is the sky blue?' }),
      'Scattering.',
    ),
  );
  const marked = () => page.getByRole('button', { name: `Remote: ${large.id}` }).waitFor();
  const large = await started(
    startScriptedServer(() => marked().then(() => 'Rayleigh scattering.')),
  );
  await useServer(page, small);
  await useServer(page, large, { pick: false });
  await ui.install({ name: 'front', tools: ['delegate'] });
  await ui.install({ name: 'expert' });
  await ui.edit('expert', 'Basics');
  const choice = ui.field('Runs on');
  await choice.selectOption(
    await choice.locator('option', { hasText: new URL(large.url).host }).innerText(),
  );
  await ui.save();

  await ui.chatAs('front');
  await send(page, 'Ask the expert about the sky');
  expect(JSON.stringify(large.requests)).toContain('Why is the sky blue?');
  expect(small.requests.at(-1).messages.at(-1).content).toBe('Rayleigh scattering.');
  expect(await conversation(page).innerText()).toContain('Scattering.');
});
