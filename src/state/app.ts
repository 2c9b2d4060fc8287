import { createContext } from 'svelte';
import type { AgentsState } from './agents/agents.svelte';
import type { ChatsState } from './chat/chats.svelte';
import type { DeviceState } from './device.svelte';
import type { FilesState } from './files/files.svelte';
import type { LabState } from './lab/lab.svelte';
import type { ModelsState } from './models/models.svelte';
import type { NavState } from './nav.svelte';
import type { SkillsState } from './skills/skills.svelte';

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
