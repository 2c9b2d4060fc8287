import { FilesState } from '../state/files/files.svelte';
import { workspaceInWorker } from './workspace';

/** Every tab's worker says here when it has changed something. */
const CHANNEL = 'thimble:files';

export function createFiles(): FilesState {
  const { workspace, library } = workspaceInWorker({ channel: CHANNEL });
  const files = new FilesState(workspace, library);
  new BroadcastChannel(CHANNEL).onmessage = () => void files.refresh();
  return files;
}
