import { expose } from 'comlink';
import type { Backups, OnProgress } from '../core/backup';
import { formatBytes } from '../core/wording';
import { createBackup } from '../storage/backup/create';
import { openBackup } from '../storage/backup/read';
import { fillFrom } from '../storage/backup/restore';
import { replaceGeneration } from '../storage/generations';
import { openStored } from '../storage/open';
import { surveyed } from './backup-contents';
import { schemas } from './storage';

/** Chromium reports 10 GiB free however much more there is. */
const MOST_REPORTED = 10e9;

const noRoom = (size: number) =>
  new Error(
    `Nothing was restored: this backup needs ${formatBytes(size)}, and storage has less free. Your present data is kept until a backup is wholly in, so make room for both, or erase it first.`,
  );

/** Each report is a message to the page, so only whole percents are told. */
function inPercents(onProgress: OnProgress): OnProgress {
  let percent = 0;
  return (share) => {
    if (share * 100 >= percent + 1) onProgress((percent = Math.floor(share * 100)) / 100);
  };
}

const backups: Backups = {
  async create(onProgress) {
    const sources = surveyed.map(async ({ schema, survey }) => ({
      name: schema.name,
      database: await openStored(schema),
      survey,
    }));
    return createBackup(await Promise.all(sources), inPercents(onProgress));
  },
  inspect: async (zip) => (await openBackup(zip, schemas)).summary,
  async restore(zip, onProgress) {
    const backup = await openBackup(zip, schemas, inPercents(onProgress));
    const { quota = Infinity, usage = 0 } = await navigator.storage.estimate();
    const free = Math.max(0, quota - usage);
    if (backup.size > free && free < MOST_REPORTED) throw noRoom(backup.size);
    await replaceGeneration(schemas, (suffix) => fillFrom(backup, suffix)).catch((error: Error) => {
      throw (error.cause as Error | undefined)?.name === 'QuotaExceededError'
        ? noRoom(backup.size)
        : error;
    });
  },
};

expose(backups);
