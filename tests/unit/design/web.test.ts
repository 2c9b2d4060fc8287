import { afterAll, expect, test } from 'vitest';
import { chatWith } from '../../support/design';
import { htmlPage, startSite } from '../../support/design-servers';

const lines = Array.from({ length: 300 }, (_, i) => `Tide ${i} is high`);
const other = await startSite(() => htmlPage(lines.map((line) => `<p>${line}</p>`).join('')));
const site = await startSite(({ url }) => {
  const { pathname, searchParams } = new URL(url);
  if (pathname === '/away') return Response.redirect(`${other.url}/`);
  if (pathname === '/huge') return new Response('x'.repeat(6e6));
  if (pathname !== '/search') return new Response('', { status: 404 });
  return Response.json({
    results: [{ url: `${other.url}/t`, title: searchParams.get('q'), content: null }],
  });
});
afterAll(() => [site, other].forEach(({ close }) => close()));

const agent = { tools: ['web_search', 'web_fetch'], rules: [{ action: 'allow' }] };
const policy = { web: { enabled: true, search_url: site.url } };

test('web tools are off until the user turns them on', async () => {
  const chat = await chatWith(agent);
  expect(chat.session.agent.tools).toEqual([]);
  expect(chat.session.agent.notices).toHaveLength(2);
  expect((await chat.run('web_fetch', { url: site.url })).status).toBe('invalid');
  expect(site.requests).toEqual([]);
});

test('a redirect reaches no host that the user refused, whatever the agent allows itself', async () => {
  const chat = await chatWith(agent, {
    policy,
    approve: ({ reason }) => reason.endsWith(site.host),
  });
  expect((await chat.run('web_fetch', { url: `${site.url}/away` })).status).toBe('denied');
  expect([site.requests, other.requests]).toEqual([['/away'], []]);
});

test('a result is fetched by its id, as text, in pages that add up, with one question a host', async () => {
  const chat = await chatWith(agent, { policy });
  const query = 'tides & moons in Oban';
  expect((await chat.run('web_search', { query })).content).toContain(`[1] ${query}`);
  let text = '';
  for (let offset = 1; offset;) {
    const { content } = await chat.run('open', { id: 1, offset });
    text += content;
    offset = Number(/\[More: web_fetch url="1" offset=(\d+)\]$/.exec(content)?.[1]);
  }
  expect(text.match(/Tide \d+ is high|hidden|<p>/g)).toEqual(lines);
  expect(other.requests).toEqual(['/t']);
  expect(chat.approvals.map(({ reason }) => reason)).toEqual(
    [site, other].map(({ host }) => `Contacts ${host}`),
  );
});

test.each([
  ['/gone', 'HTTP 404'],
  ['/huge', 'is over 5.0 MB'],
  ['file:///notes.txt', 'not a web address'],
  ['7', 'no search result 7'],
])('%s gets an error that names the cause', async (url, cause) => {
  const chat = await chatWith(agent, { policy });
  expect(
    (await chat.run('web_fetch', { url: url.replace(/^\//, `${site.url}/`) })).content,
  ).toContain(cause);
});
