import type { FileInfo } from '../../core/files';
import { nameOf } from '../../core/path';
import type { FilesState } from '../../state/files/files.svelte';
import { download } from '../kit/download';

/** Downloads a file as it is, and a folder or (with no entry) everything as a zip. */
export async function saveAs({ library }: FilesState, entry?: FileInfo): Promise<void> {
  const name = entry ? nameOf(entry.path) : 'thimble-files';
  download(entry?.kind === 'file' ? name : `${name}.zip`, await library.export(entry?.path ?? ''));
}
