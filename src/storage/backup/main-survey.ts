import type { ChatRecord } from '../../core/chat';
import type { Source } from './snapshot';

const COUNTED = { agent: 'agents', skill: 'skills', 'lab suite': 'suites', 'lab run': 'runs' };

export const surveyMain: Source['survey'] = async (transaction) => {
  const chats = (await transaction.objectStore('chats').getAll()) as ChatRecord[];
  const counts: Record<string, number> = { chat: new Set(chats.map(({ thread }) => thread)).size };
  for (const [noun, store] of Object.entries(COUNTED)) {
    counts[noun] = await transaction.objectStore(store).count();
  }
  return {
    counts,
    leaveOut: (store, key) => store === 'settings' && String(key).startsWith('secret:'),
  };
};
