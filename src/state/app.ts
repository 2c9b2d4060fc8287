import { createContext } from 'svelte';
import type { AgentsState } from './agents.svelte';
import type { ChatsState } from './chats.svelte';
import type { DeviceState } from './device.svelte';
import type { FilesState } from './files.svelte';
import type { LabState } from './lab.svelte';
import type { ModelsState } from './models.svelte';
import type { NavState } from './nav.svelte';
import type { SkillsState } from './skills.svelte';

export interface App {
  nav: NavState;
  chats: ChatsState;
  files: FilesState;
  models: ModelsState;
  agents: AgentsState;
  skills: SkillsState;
  device: DeviceState;
  /** Loaded on first use. */
  lab(): Promise<LabState>;
}

export const [useApp, provideApp] = createContext<App>();
