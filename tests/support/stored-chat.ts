import { noUsage } from '../../src/core/model';
import { appReady } from './browser';

export const said = (text) => ({
  type: 'user',
  text,
  turn: crypto.randomUUID(),
  agent: 'files',
  model: 'none',
});

export const replied = (text, ...calls) => ({
  type: 'assistant',
  text,
  calls,
  usage: noUsage,
  promptTokens: 100,
});

export const answered = { type: 'end', reason: 'answered' };

/** Puts a chat into the database, as an earlier visit would have left it, and reloads the page. */
export async function storeChat(page, title, entries) {
  await page.evaluate(
    async ([title, json]) => {
      const done = (request, event) => new Promise((resolve) => (request[event] = resolve));
      const opening = indexedDB.open('thimble');
      await done(opening, 'onsuccess');
      const transaction = opening.result.transaction(['chats', 'entries'], 'readwrite');
      const [id, at] = [crypto.randomUUID(), Date.now()];
      const record = { id, thread: id, title, agent: 'files', created: at, updated: at };
      transaction.objectStore('chats').put(record, id);
      const store = transaction.objectStore('entries');
      JSON.parse(json).forEach((entry, index) => store.put({ ...entry, at }, [id, index]));
      await done(transaction, 'oncomplete');
      opening.result.close();
    },
    [title, JSON.stringify(entries)],
  );
  await page.reload();
  await appReady(page);
}

export const chatList = (page) => page.getByRole('navigation', { name: 'Chats', exact: true });

export const openChat = (page, title) =>
  chatList(page).getByRole('button', { name: title }).click();
