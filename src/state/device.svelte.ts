import type { Backups, BackupSummary, OnProgress } from '../core/backup';
import type { Collection } from '../core/collection';
import { messageOf } from '../core/failure';

/** `outdated` is ready too, with a newer version waiting for a reload. */
export type OfflineStatus = 'storing' | 'ready' | 'outdated' | 'failed' | 'unavailable';

interface DevicePorts {
  version: string;
  settings: Collection<unknown>;
  storage: Pick<StorageManager, 'estimate' | 'persist' | 'persisted'>;
  backups: Backups;
  /** How many of each thing are stored now, by the names that a backup uses. */
  counts(): Promise<Record<string, number>>;
  /** Whether any tab is in the middle of a turn. */
  isAtWork(): Promise<boolean>;
  erase(): Promise<void>;
  checkForUpdate(): Promise<void>;
  applyUpdate(): Promise<void>;
  /** Loads the page again, and has `notice` say `message`. */
  reload(message: string): void;
}

type Job = 'backup' | 'inspect' | 'restore' | 'erase' | 'update';

const LAST_BACKUP = 'device:last-backup';

const HALTS = {
  upgraded: 'A newer version of Thimble has started in another tab. Your work is saved.',
  replaced: 'Thimble’s data was restored from a backup or erased in another tab.',
  lost: 'The browser has closed Thimble’s storage, as it does when site data is cleared.',
};

export class DeviceState {
  offline = $state<OfflineStatus>('storing');
  /** Shows the browser's own install dialog. It is there only while the browser offers one. */
  install = $state<() => Promise<unknown>>();
  installed = $state(false);
  space = $state.raw<{ usage: number; quota: number }>();
  persistence = $state<'unasked' | 'granted' | 'refused'>('unasked');
  counts = $state.raw<Record<string, number>>({});
  lastBackup = $state<number>();
  job = $state<{ kind: Job; share?: number }>();
  /** How the last job ended, to be shown beside its button. */
  outcome = $state.raw<{ kind: Job; text: string; failed?: boolean }>();
  /** A backup that waits for the user's word before it replaces their data. */
  offered = $state.raw<BackupSummary & { zip: Blob }>();
  /** Something to tell the user on whichever page they are. */
  notice = $state<string>();
  /** Why this tab can no longer reach its storage. */
  halted = $state<string>();

  readonly #ports: DevicePorts;

  constructor(ports: DevicePorts) {
    this.#ports = ports;
  }

  get version(): string {
    return this.#ports.version;
  }

  async refresh(): Promise<void> {
    const { storage, settings, counts } = this.#ports;
    const [{ usage = 0, quota = 0 }, persisted, last, stored] = await Promise.all([
      storage.estimate(),
      storage.persisted(),
      settings.get(LAST_BACKUP),
      counts(),
    ]);
    this.space = { usage, quota };
    if (persisted) this.persistence = 'granted';
    if (typeof last === 'number') this.lastBackup = last;
    this.counts = stored;
  }

  async askToPersist(): Promise<void> {
    this.persistence = (await this.#ports.storage.persist()) ? 'granted' : 'refused';
  }

  storageClosed(cause: keyof typeof HALTS): void {
    if (cause === 'replaced' && this.job?.kind === 'restore') {
      this.#ports.reload('The backup is restored. Enter any API keys and secret vars again.');
    } else if (this.job?.kind !== 'erase') this.halted ??= HALTS[cause];
  }

  backUp(save: (zip: Blob) => void): Promise<void> {
    return this.#run('backup', async (onProgress) => {
      save(await this.#ports.backups.create(onProgress));
      this.lastBackup = Date.now();
      // With storage full the backup matters, and its date does not.
      await this.#ports.settings.put(LAST_BACKUP, this.lastBackup).catch(() => undefined);
      return 'The backup is with your downloads.';
    });
  }

  offer(zip: Blob): Promise<void> {
    return this.#run('inspect', async () => {
      const [summary] = await Promise.all([this.#ports.backups.inspect(zip), this.refresh()]);
      this.offered = { ...summary, zip };
    });
  }

  restore(zip: Blob): Promise<void> {
    return this.#run('restore', async (onProgress) => {
      await this.#requireIdle();
      await this.#ports.backups.restore(zip, onProgress);
      this.storageClosed('replaced');
    }).finally(() => (this.offered = undefined));
  }

  erase(): Promise<void> {
    return this.#run('erase', async () => {
      await this.#requireIdle();
      await this.#ports.erase();
      this.#ports.reload('Everything was erased, apart from downloaded models.');
    });
  }

  checkForUpdate(): Promise<void> {
    return this.#run('update', async () => {
      await this.#ports.checkForUpdate().catch((cause: unknown) => {
        throw new Error(
          'Thimble could not be fetched and stored. Check that its server is running and that storage is not full.',
          { cause },
        );
      });
      return 'Checked just now.';
    });
  }

  applyUpdate(): Promise<void> {
    return this.#ports.applyUpdate();
  }

  async #requireIdle(): Promise<void> {
    if (await this.#ports.isAtWork()) {
      throw new Error('A turn is running in this tab or another. Let it end or stop it first.');
    }
  }

  async #run(kind: Job, work: (onProgress: OnProgress) => Promise<unknown>): Promise<void> {
    if (this.job) return;
    this.job = { kind };
    this.outcome = undefined;
    try {
      const text = await work((share) => {
        if (this.job) this.job.share = share;
      });
      if (typeof text === 'string') this.outcome = { kind, text };
    } catch (error) {
      this.outcome = { kind, text: messageOf(error), failed: true };
    } finally {
      this.job = undefined;
    }
  }
}

/** Calls `begin` each time `holds` turns true, and what it returned when `holds` turns false. */
export function whenever(holds: () => boolean, begin: () => (() => void) | undefined): void {
  $effect.root(() => {
    const held = $derived(holds());
    $effect(() => (held ? begin() : undefined));
  });
}
