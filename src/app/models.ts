import type { Collection } from '../core/collection';
import { browserHost } from '../model/browser-host';
import { ModelsState } from '../state/models/models.svelte';

export const createModels = (settings: Collection<unknown>): ModelsState =>
  new ModelsState(browserHost(), settings);
