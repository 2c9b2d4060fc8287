import { formatBytes } from '../../core/wording';
import type { ModelStatus } from '../../state/models/models.svelte';

/** What is happening to the picked model, in a few words. */
export function describeStatus(status: ModelStatus): string {
  switch (status.kind) {
    case 'downloading':
      return `Downloading: ${formatBytes(status.done)} of ${formatBytes(status.total)}`;
    case 'loading':
      return 'Loading';
    case 'waiting':
      return 'Waiting for another tab to finish with the GPU';
    case 'elsewhere':
      return 'In use in another tab';
    case 'missing':
      return 'Not fully downloaded';
    case 'idle':
      return 'Not loaded';
    case 'failed':
      return 'Stopped';
    case 'ready':
      return 'Ready';
    default:
      return '';
  }
}

/** From 0 to 1, while there is something to wait for and it can be measured. */
export function progressOf(status: ModelStatus): number | undefined {
  if (status.kind === 'downloading') return status.total ? status.done / status.total : 0;
  return status.kind === 'loading' ? status.progress : undefined;
}
