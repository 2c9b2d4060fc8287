import { z } from 'zod';
import { defineTool } from '../core/tool';
import { excerpt } from '../core/wording';
import { request, webAddress } from './web/request';
import { foundLinks, LINKS } from './web/results';

const MOST_RESULTS = 5;

function resultsIn(text: string, host: string) {
  const result = z.object({
    url: z.string(),
    title: z.string().catch(''),
    content: z.string().catch(''),
  });
  try {
    const { results } = z.object({ results: z.array(z.unknown()) }).parse(JSON.parse(text));
    return results.flatMap((item) => result.safeParse(item).data ?? []);
  } catch (error) {
    const fix = 'Tell the user to turn on its JSON format.';
    throw new Error(`${host} did not answer with search results. ${fix}`, { cause: error });
  }
}

export const webSearch = defineTool({
  name: 'web_search',
  aliases: ['search_web', 'google'],
  parameterAliases: { q: 'query', search: 'query', text: 'query' },
  description: 'Search the web. Gives numbered results for web_fetch.',
  example: { query: 'ferry times Oban to Mull' },
  parameters: z.object({ query: z.string().trim().min(1) }),
  effect: { kind: 'read', reach: 'Sends the query to your search server' },
  keyArgument: 'query',
  verb: 'Search the web for',
  refine: true,
  async run({ query }, context) {
    const endpoint = context.session.agent.policy?.web.search_url;
    if (!endpoint) throw new Error('No search server is set. Tell the user to name one.');
    const url = webAddress(endpoint);
    if (url.pathname === '/') url.pathname = '/search';
    url.searchParams.set('q', query);
    url.searchParams.set('format', 'json');
    const results = resultsIn((await request(url, context)).text, url.host).slice(0, MOST_RESULTS);
    if (results.length === 0) return { content: `(no results for "${query}")`, note: true };
    const first = foundLinks(context.session).length + 1;
    const lines = results.map(
      ({ title, url, content }, i) =>
        `[${first + i}] ${excerpt(title, 80)} ${excerpt(url, 100)}\n${excerpt(content, 160)}`,
    );
    return { content: lines.join('\n'), details: { kind: LINKS, urls: results.map((r) => r.url) } };
  },
});
