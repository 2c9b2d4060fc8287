import { securityHeaders } from '../core/content-policy';

interface AppFile {
  url: string;
  revision: string | null;
  integrity?: string;
}

interface Lasting {
  waitUntil(work: Promise<unknown>): void;
}

// The project is typed for pages, and TypeScript cannot load its service worker types beside those.
interface Events {
  install: Lasting;
  activate: Lasting;
  message: Lasting & { data: unknown };
  fetch: { request: Request; respondWith(response: Promise<Response>): void };
}

declare const self: {
  __WB_MANIFEST: AppFile[];
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void>; matchAll(options: object): Promise<unknown[]> };
  skipWaiting(): Promise<void>;
  addEventListener<Type extends keyof Events>(type: Type, on: (event: Events[Type]) => void): void;
};

const PAGE = 'index.html';
const files = self.__WB_MANIFEST;
const { scope } = self.registration;
const paths = new Set(files.map(({ url }) => url));
const prefix = `thimble-app ${scope} `;

/** Each version has a cache to itself, so that a tab keeps the version that it started with. */
const cacheName = crypto.subtle
  .digest('SHA-256', new TextEncoder().encode(JSON.stringify(files)))
  .then((hash) => prefix + new DataView(hash).getBigUint64(0).toString(36));

const allVersions = async () => (await caches.keys()).filter((name) => name.startsWith(prefix));

/** An asset's name holds the hash of its content, so any version's copy is the same file. */
async function cachedAsset(path: string): Promise<Response | undefined> {
  if (!path.startsWith('assets/')) return undefined;
  for (const name of await allVersions()) {
    const response = await caches.match(scope + path, { cacheName: name });
    if (response) return response;
  }
  return undefined;
}

/** Fails on a file of any other version, as when the host is in the middle of an upload. */
async function download({ url, integrity }: AppFile): Promise<Response> {
  // Some hosts rewrite pages, so the page is known by the script that it starts.
  const check = url === PAGE ? {} : { integrity };
  const response = await fetch(scope + url, { cache: 'no-cache', ...check });
  if (!response.ok) throw new Error(`${url} could not be fetched.`);
  if (url === PAGE) {
    const script = /src="\.\/(assets\/[^"]+)"/.exec(await response.clone().text())?.[1];
    if (!paths.has(script ?? '')) throw new Error('The page belongs to another version.');
  }
  return response;
}

async function install(): Promise<void> {
  const cache = await caches.open(await cacheName);
  await Promise.all(
    files.map(async (file) => {
      const found = (await cachedAsset(file.url)) ?? (await download(file));
      // Whatever the host sends, from now on workers get their policy too.
      const headers = {
        ...securityHeaders(file.url),
        'Content-Type': found.headers.get('Content-Type') ?? '',
      };
      await cache.put(scope + file.url, new Response(found.body, { headers }));
    }),
  );
}

/** Other versions go once the tab that has just started on this one is the only tab. */
async function dropOtherVersions(): Promise<void> {
  const tabs = await self.clients.matchAll({ type: 'window', includeUncontrolled: true });
  const [own, names] = await Promise.all([cacheName, allVersions()]);
  if (tabs.length > 1 || self.registration.installing || self.registration.waiting) return;
  await Promise.all(names.filter((name) => name !== own).map((name) => caches.delete(name)));
}

async function respond(path: string, request: Request): Promise<Response> {
  const own = await caches.match(scope + path, { cacheName: await cacheName });
  return own ?? (await cachedAsset(path)) ?? fetch(request);
}

self.addEventListener('install', (event) => event.waitUntil(install()));
self.addEventListener('activate', (event) => event.waitUntil(self.clients.claim()));

self.addEventListener('message', (event) => {
  if (event.data === 'take over') event.waitUntil(self.skipWaiting());
  if (event.data === 'started') event.waitUntil(dropOtherVersions());
});

self.addEventListener('fetch', (event) => {
  const { request } = event;
  if (request.method !== 'GET' || !request.url.startsWith(scope)) return;
  const path = request.url.slice(scope.length).replace(/[?#].*/, '') || PAGE;
  // All else, model downloads above all, goes straight to the network.
  if (paths.has(path) || path.startsWith('assets/')) event.respondWith(respond(path, request));
});
