import type { App } from '../state/app';
import { ChatsState } from '../state/chat/chats.svelte';
import { chatStore } from '../storage/chats';
import type { Database } from '../storage/database';
import { sandbox } from './sandbox';

export async function createChats(
  database: Database,
  others: Pick<App, 'files' | 'models' | 'agents' | 'skills'>,
): Promise<ChatsState> {
  const chats = new ChatsState(chatStore(database), { ...others, sandbox });
  await chats.restore();
  return chats;
}
