import { version } from '../../package.json';
import { messageOf } from '../core/failure';
import { DeviceState, whenever } from '../state/device.svelte';
import type { FilesState } from '../state/files/files.svelte';
import { surveyMain } from '../storage/backup/main-survey';
import { deleteDatabase } from '../storage/connect';
import { collection, type Database } from '../storage/database';
import { storedName } from '../storage/generations';
import { holdStorage, isStorageHeld } from '../storage/open';
import { backups } from './backups';
import { onOpenWith } from './open-with';
import { schemas, storageClosed } from './storage';
import { applyUpdate, checkForUpdate, keepOffline } from './updates';

const NOTICE = 'thimble-notice';

interface Parts {
  database: Database;
  files: FilesState;
  chats: { readonly busy: boolean };
}

function reload(message: string) {
  sessionStorage.setItem(NOTICE, message);
  location.reload();
}

async function erase() {
  const names = await Promise.all(schemas.map(storedName));
  await Promise.all(names.map(deleteDatabase));
  // Unsent drafts. Other sites may share this origin, so only our own keys go.
  for (const key of Object.keys(localStorage)) {
    if (key.startsWith('thimble')) localStorage.removeItem(key);
  }
}

function offerInstall(device: DeviceState) {
  device.installed = matchMedia('(display-mode: standalone)').matches;
  addEventListener('beforeinstallprompt', (event) => {
    device.install = () => {
      // The browser lets each offer be used once.
      device.install = undefined;
      return (event as Event & { prompt(): Promise<unknown> }).prompt();
    };
  });
  addEventListener('appinstalled', () => {
    device.installed = true;
    void device.askToPersist();
  });
}

export function createDevice({ database, files, chats }: Parts): DeviceState {
  const device = new DeviceState({
    version,
    settings: collection(database, 'settings'),
    storage: navigator.storage,
    backups,
    async counts() {
      const { counts } = await surveyMain(database.transaction([...database.objectStoreNames]));
      const entries = await files.workspace.files.list();
      return { file: entries.filter(({ kind }) => kind === 'file').length, ...counts };
    },
    isAtWork: isStorageHeld,
    erase,
    checkForUpdate,
    applyUpdate,
    reload,
  });
  device.notice = sessionStorage.getItem(NOTICE) ?? undefined;
  sessionStorage.removeItem(NOTICE);
  offerInstall(device);
  onOpenWith((opened) => {
    opened
      .then((picked) => files.importFiles(picked))
      .catch((error: unknown) => (device.notice = `Nothing was opened. ${messageOf(error)}`));
  });
  whenever(() => chats.busy, holdStorage);
  // Some browsers put the question to the user, so it waits until there is something to lose.
  whenever(
    () => device.persistence === 'unasked' && (chats.busy || files.entries.length > 0),
    () => void device.askToPersist(),
  );
  void storageClosed.then((cause) => device.storageClosed(cause));
  void keepOffline((status) => (device.offline = status));
  return device;
}
