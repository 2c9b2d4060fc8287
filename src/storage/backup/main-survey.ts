import type { ChatRecord } from '../../core/chat';
import type { Source } from './snapshot';

const COUNTED = { agent: 'agents', skill: 'skills', 'lab suite': 'suites' };

export const surveyMain: Source['survey'] = async (transaction) => {
  const chats = (await transaction.objectStore('chats').getAll()) as ChatRecord[];
  const counts: Record<string, number> = { chat: new Set(chats.map(({ thread }) => thread)).size };
  for (const [noun, store] of Object.entries(COUNTED)) {
    counts[noun] = await transaction.objectStore(store).count();
  }
  // The store also holds the transcripts of each experiment.
  const experiments = IDBKeyRange.bound('experiment/', 'experiment/\uffff');
  counts['lab experiment'] = await transaction.objectStore('runs').count(experiments);
  return {
    counts,
    leaveOut: (store, key) => store === 'settings' && String(key).startsWith('secret:'),
  };
};
