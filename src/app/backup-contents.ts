import type { FileInfo } from '../core/files';
import type { Schema } from '../core/schema';
import { surveyMain } from '../storage/backup/main-survey';
import type { Source } from '../storage/backup/snapshot';
import { mainSchema } from '../storage/database';
import { filesSchema } from '../workspace/schema';
import { locate, type Pack } from '../workspace/store/packs';

const surveyFiles: Source['survey'] = async (transaction) => {
  const entries = (await transaction.objectStore('files').getAll()) as FileInfo[];
  const files = entries.filter(({ kind }) => kind === 'file');
  const packs = new Map<unknown, string[][]>();
  for (const { path, version } of files) {
    const [key, index] = locate(version);
    const places = packs.get(key) ?? [];
    (places[index] ??= []).push(path);
    packs.set(key, places);
  }
  return {
    counts: { file: files.length },
    // Leave to use a folder on disk belongs to this browser, and extracted text is only a cache.
    leaveOut: (store) => store === 'links' || store === 'texts',
    pathsOf: (store, [key, pack], data) =>
      store === 'packs' ? packs.get(key)?.[(pack as Pack).indexOf(data as Blob)] : undefined,
  };
};

export const surveyed: { schema: Schema; survey: Source['survey'] }[] = [
  { schema: filesSchema, survey: surveyFiles },
  { schema: mainSchema, survey: surveyMain },
];
