import type { FileInfo } from '../core/files';

import { pacer } from '../core/pace';
import { oneAtATime } from '../core/queue';

/** Receiving more entries than this in one message would stall the page. */
const CHUNK = 4000;

/** One stretch of the list, replaced. Each chunk is JSON, which is the quickest to pass and read. */
export interface Splice {
  start: number;
  removed: number;
  chunks: string[];
}

const equal = (a?: FileInfo, b?: FileInfo) =>
  a === b || (a?.path === b?.path && a?.version === b?.version && a?.kind === b?.kind);

/** The worker's end: how the list differs from the last that it gave. */
export function listSender(list: () => Promise<readonly FileInfo[]>) {
  let sent: readonly FileInfo[] = [];
  return async (): Promise<Splice | undefined> => {
    const now = await list();
    const old = sent;
    if (now === old) return undefined;
    sent = now;
    const shorter = Math.min(old.length, now.length);
    let [start, tail] = [0, 0];
    while (start < shorter && equal(old[start], now[start])) start++;
    while (start + tail < shorter && equal(old.at(-1 - tail), now.at(-1 - tail))) tail++;
    const [added, removed] = [now.slice(start, now.length - tail), old.length - start - tail];
    if (!added.length && !removed) return undefined;
    const chunks = Array.from({ length: Math.ceil(added.length / CHUNK) }, (_, index) =>
      JSON.stringify(added.slice(index * CHUNK, (index + 1) * CHUNK)),
    );
    return { start, removed, chunks };
  };
}

/** The page's end: the list, which is the same array until something changes. */
export function listReceiver(ask: () => Promise<Splice | undefined>) {
  let entries: readonly FileInfo[] = [];
  const inTurn = oneAtATime();

  async function update() {
    const splice = await ask();
    if (!splice) return entries;
    const parts = [entries.slice(0, splice.start)];
    const giveWay = pacer();
    for (const chunk of splice.chunks) {
      await giveWay();
      parts.push(JSON.parse(chunk) as FileInfo[]);
    }
    return (entries = ([] as FileInfo[]).concat(
      ...parts,
      entries.slice(splice.start + splice.removed),
    ));
  }

  return () => inTurn(update);
}
