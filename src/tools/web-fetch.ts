import { z } from 'zod';
import { defineTool, type ToolContext } from '../core/tool';
import { request, webAddress } from './web/request';
import { foundLinks } from './web/results';

/** The page being read, so that its later parts come from the same copy. */
let last: { href: string; text: string } | undefined;

function addressOf(given: string, { session }: ToolContext): URL {
  const id = /^\[?(\d+)\]?$/.exec(given)?.[1];
  const address = id ? foundLinks(session)[Number(id) - 1] : given;
  if (!address) throw new Error(`There is no search result ${id}. Give a URL, or search first.`);
  return webAddress(address);
}

async function readable(url: URL, context: ToolContext): Promise<string> {
  const { type, text } = await request(url, context);
  if (!type.includes('html')) return text;
  return (await import('../formats/html')).htmlText(text);
}

export const webFetch = defineTool({
  name: 'web_fetch',
  aliases: ['fetch', 'fetch_page', 'fetch_url', 'open_url', 'open', 'browse'],
  parameterAliases: { id: 'url', link: 'url', uri: 'url', address: 'url' },
  description: "Read a web page's text. url is an address or a search result's number.",
  example: { url: 'https://example.com' },
  parameters: z.object({
    url: z.string().trim(),
    offset: z.int().min(1).optional(),
    column: z.int().min(1).optional(),
  }),
  effect: { kind: 'read', reach: 'Sends an address to any host that you allow' },
  keyArgument: 'url',
  verb: 'Fetch',
  async run({ url: given, offset = 1, column = 1 }, context) {
    const url = addressOf(given, context);
    await context.confirm(`Contacts ${url.host}`);
    if (last?.href !== url.href || (offset === 1 && column === 1)) {
      last = { href: url.href, text: await readable(url, context) };
    }
    if (!last.text.trim()) return { content: `(${url.href} has no text)`, note: true };
    const page = await context.page({ path: given, text: last.text, offset, column });
    return { content: page.replace(/\[More: read_file path=(?=.*$)/, '[More: web_fetch url=') };
  },
});
