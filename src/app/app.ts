import type { App } from '../state/app';
import { NavState } from '../state/nav.svelte';
import { collection } from '../storage/database';
import { createAgents } from './agents';
import { createChats } from './chats';
import { createDevice } from './device';
import { createFiles } from './files';
import { createModels } from './models';
import { createSkills } from './skills';
import { openStorage } from './storage';

/** `onNotice` says why the start is waiting, if it is. */
export async function createApp(onNotice: (message: string) => void): Promise<App> {
  const database = await openStorage(onNotice);
  const files = createFiles();
  const models = createModels(collection(database, 'settings'));
  const skills = createSkills(database);
  const agents = createAgents({ database, files, skills, models });
  const chats = await createChats(database, { files, models, agents, skills });
  const device = createDevice({ database, files, chats });
  await agents.ready;
  let lab: ReturnType<App['lab']> | undefined;
  const loadLab = async () =>
    (await import('./lab')).createLab({ database, agents, models, files });
  const nav = new NavState();
  return { nav, chats, files, models, agents, skills, device, lab: () => (lab ??= loadLab()) };
}
