import type { ToolContext } from '../../core/tool';
import { formatBytes } from '../../core/wording';

const DEADLINE_SECONDS = 30;
const LARGEST = 5_000_000;
const MOST_REDIRECTS = 5;

export function webAddress(text: string, base?: URL): URL {
  const bare = !base && /^[\w-]+(\.[\w-]+)+(?::\d+)?(?:[/?#]|$)/.test(text);
  const whole = bare ? `https://${text}` : text;
  const url = URL.canParse(whole, base) ? new URL(whole, base) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new Error(`${text} is not a web address. Give one that starts with https://.`);
  }
  if (url.username || url.password)
    throw new Error('Leave the name and password out of the address.');
  return url;
}

/** A browser says only "Failed to fetch", so the user has to be told the possibilities. */
const unreachable = ({ host }: URL) =>
  'document' in globalThis
    ? `${host} could not be read. Either it is unreachable, or it does not let other sites read it (CORS: it must send Access-Control-Allow-Origin). Ask the user to save the page into the files.`
    : `${host} could not be reached. Check the address.`;

async function bodyOf(response: Response, url: URL): Promise<Uint8Array> {
  let size = 0;
  const capped = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, out) {
      if ((size += chunk.length) > LARGEST) out.error(new RangeError());
      else out.enqueue(chunk);
    },
  });
  try {
    return new Uint8Array(await new Response(response.body?.pipeThrough(capped)).arrayBuffer());
  } catch (error) {
    const fault = size > LARGEST ? `is over ${formatBytes(LARGEST)}` : 'stopped part of the way';
    throw new Error(`${url.href} ${fault}. Try another page.`, { cause: error });
  }
}

async function send(url: URL, redirect: RequestRedirect, stop: AbortSignal): Promise<Response> {
  const deadline = AbortSignal.timeout(DEADLINE_SECONDS * 1000);
  const signal = AbortSignal.any([stop, deadline]);
  const init = { redirect, signal, credentials: 'omit', referrerPolicy: 'no-referrer' } as const;
  return fetch(url, init).catch((error: unknown) => {
    const late = `${url.host} gave no answer in ${DEADLINE_SECONDS} seconds.`;
    throw new Error(deadline.aborted ? late : unreachable(url), { cause: error });
  });
}

/** A GET with no cookies. No host is contacted before the user has allowed it, not by a redirect either. */
export async function request(first: URL, { confirm, session, signal }: ToolContext) {
  if (!session.agent.policy?.web.enabled) throw new Error('Web tools are off. Tell the user.');
  let url = first;
  for (let hops = 0; hops <= MOST_REDIRECTS; hops++) {
    await confirm(`Contacts ${url.host}`);
    let response = await send(url, 'manual', signal);
    if (response.type === 'opaqueredirect') {
      await confirm(`Follows a redirect from ${url.href} to a host that the browser does not name`);
      response = await send(url, 'follow', signal);
    }
    const location = response.status >= 300 && response.headers.get('location');
    if (!response.ok) await response.body?.cancel();
    if (location) url = webAddress(location, url);
    else if (!response.ok) throw new Error(`${url.host} answered with HTTP ${response.status}.`);
    else {
      const { decodeText } = await import('../../formats/text');
      const type = response.headers.get('content-type')?.toLowerCase() ?? '';
      const bytes = await bodyOf(response, url);
      if (/pdf|image\/(?!svg)|audio|video/.test(type)) {
        throw new Error(
          `${url.href} is not a page (${type}). Ask the user to add it to the files.`,
        );
      }
      return { type, text: decodeText(bytes, url.href) };
    }
  }
  throw new Error(`${first.href} redirects too many times.`);
}
