import type { App } from '../state/app';
import { NavState } from '../state/nav.svelte';
import { openDatabase } from '../storage/database';

export async function createApp(): Promise<App> {
  await openDatabase();
  return { nav: new NavState() } as App;
}
