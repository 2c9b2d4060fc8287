import type { ChatMatch, ChatRecord, ChatStore } from '../core/chat';
import type { Entry } from '../core/entry';
import { excerpt } from '../core/wording';
import { fold } from '../formats/nearest';
import { collection, commit, type Database } from './database';

/** Entries moved in one go: few enough that cloning them is never a long task. */
const BATCH = 250;
/** A tab that only looks holds the lock for an instant, which a writer waits out. */
const LOCK_PATIENCE_MS = 2000;

const range = (id: string, from = 0) => IDBKeyRange.bound([id, from], [id, Infinity]);
const lockName = (id: string) => `thimble-chat:${id}`;

function matchIn(entry: Entry, words: string[]): string | undefined {
  if (entry.type !== 'user' && entry.type !== 'assistant') return undefined;
  const folded = fold(entry.text);
  if (!words.every((word) => folded.includes(word))) return undefined;
  const start = Math.max(0, folded.indexOf(words[0] ?? '') - 20);
  return `${start > 0 ? '…' : ''}${excerpt(entry.text.slice(start), 80)}`;
}

export function chatStore(database: Database): ChatStore {
  const records = collection<ChatRecord>(database, 'chats');
  const channel = new BroadcastChannel('thimble-chats');
  const begin = () =>
    database.transaction(['chats', 'entries'], 'readwrite', { durability: 'strict' });
  type Transaction = ReturnType<typeof begin>;

  async function write(id: string, work: (transaction: Transaction) => Promise<unknown>) {
    const transaction = begin();
    await commit(transaction, work(transaction));
    channel.postMessage(id);
  }

  async function amend(transaction: Transaction, id: string, fields: Partial<ChatRecord>) {
    const chats = transaction.objectStore('chats');
    const record = (await chats.get(id)) as ChatRecord | undefined;
    if (!record) throw new Error('This chat has been deleted.');
    await chats.put({ ...record, ...fields }, id);
  }

  async function entries(id: string, from: number) {
    const found: Entry[] = [];
    for (;;) {
      const batch = await database.getAll('entries', range(id, from + found.length), BATCH);
      found.push(...(batch as Entry[]));
      if (batch.length < BATCH) return found;
    }
  }

  return {
    list: () => records.all(),
    entries,
    create: (record, log) =>
      write(record.id, async (transaction) => {
        await transaction.objectStore('chats').add(record, record.id);
        const store = transaction.objectStore('entries');
        for (let from = 0; from < log.length; from += BATCH) {
          const batch = log.slice(from, from + BATCH);
          await Promise.all(batch.map((entry, i) => store.add(entry, [record.id, from + i])));
        }
      }),
    append: (id, index, entry, fields) =>
      write(id, async (transaction) => {
        await amend(transaction, id, fields);
        await transaction.objectStore('entries').add(entry, [id, index]);
      }),
    update: (id, fields) => write(id, (transaction) => amend(transaction, id, fields)),
    delete: (id) =>
      write(id, async (transaction) => {
        await transaction.objectStore('chats').delete(id);
        await transaction.objectStore('entries').delete(range(id));
      }),
    async search(query, signal) {
      const words = fold(query).split(/\s+/).filter(Boolean);
      const matches: ChatMatch[] = [];
      for (const { id } of await records.all()) {
        if (signal.aborted) break;
        const excerpts = (await entries(id, 0)).map((entry) => matchIn(entry, words));
        const entry = excerpts.findLastIndex(Boolean);
        if (entry >= 0) matches.push({ id, entry, excerpt: excerpts[entry] ?? '' });
      }
      return matches;
    },
    async asWriter(id, work) {
      const signal = AbortSignal.timeout(LOCK_PATIENCE_MS);
      let granted = false;
      try {
        return await navigator.locks.request(lockName(id), { signal }, () => {
          granted = true;
          channel.postMessage(id);
          return work();
        });
      } catch (error) {
        if (granted) throw error;
        throw new Error('Another tab is working in this chat. Try again when it has finished.', {
          cause: error,
        });
      }
    },
    hasWriter: (id) =>
      navigator.locks.request(lockName(id), { mode: 'shared', ifAvailable: true }, (lock) => !lock),
    writerGone: (id) => navigator.locks.request(lockName(id), { mode: 'shared' }, () => undefined),
    watch: (onChange) => channel.addEventListener('message', ({ data }) => onChange(String(data))),
  };
}
