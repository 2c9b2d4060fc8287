import { z } from 'zod';
import type { Collection } from '../../core/collection';
import { messageOf } from '../../core/failure';
import { listingSchema } from '../../core/model-host';
import type { Gpu, Job, Listing, ModelHost, Stored, Transfer } from '../../core/model-host';
import { counted, formatBytes } from '../../core/wording';

const MIRROR = 'model-mirror';
const addedSchema = z.object({ listing: listingSchema });
const addedKey = (id: string) => `model-listing:${id}`;

/** Stands for a model whose folder is being read, and whose id is not known yet. */
export const IMPORT = '';

interface Activity extends Transfer {
  verb: 'Downloading' | 'Verifying' | 'Importing';
}

function checkAddress(address: string, what: string): void {
  if (!/^https?:\/\//.test(address) || !URL.canParse(address))
    throw new Error(`Give ${what} as an address that starts with http:// or https://.`);
}

/** The models that can run in this browser, and their files on disk. */
export class ModelLibrary {
  /** Undefined until the GPU has been looked at. */
  gpu = $state.raw<Gpu>();
  stored = $state.raw<Record<string, Stored>>({});
  freeBytes = $state<number>();
  mirror = $state('');
  activity = $state<Record<string, Activity | undefined>>({});
  /** How the last job on each model ended, when there is something to say. */
  outcome = $state<Record<string, { text: string; failed: boolean } | undefined>>({});
  added = $state.raw<Listing[]>([]);
  #catalogue = $state.raw<Listing[]>([]);
  readonly listings = $derived([...this.#catalogue, ...this.added]);

  readonly #host: ModelHost;
  readonly #settings: Collection<unknown>;
  readonly #jobs: Record<string, { stop: AbortController; done: Promise<unknown> } | undefined> =
    {};

  constructor(host: ModelHost, settings: Collection<unknown>) {
    this.#host = host;
    this.#settings = settings;
  }

  async open(records: unknown[]): Promise<void> {
    const gpu = await this.#host.inspectGpu();
    this.mirror = z
      .string()
      .catch('')
      .parse(await this.#settings.get(MIRROR));
    this.#catalogue = this.#host.catalogue('problem' in gpu || gpu.f16);
    this.added = records.flatMap((record) => addedSchema.safeParse(record).data?.listing ?? []);
    // An insecure page has no cache storage, and is told so by the GPU's problem.
    await this.refresh().catch(() => undefined);
    this.gpu = gpu;
  }

  async refresh(): Promise<void> {
    this.stored = await this.#host.stored(this.listings);
    this.freeBytes = await this.#host.freeBytes();
  }

  /** By its id, or by MLC's name for any build of it. */
  find(id: string): Listing | undefined {
    const stem = id.replace(/(-Instruct)?-q\df\d\d(_\d)?-MLC$/, '');
    const named = (name: string) => this.listings.find((listing) => listing.id === name);
    return named(id) ?? named(stem);
  }

  /** Why this device cannot run the model, if that is known before downloading it. */
  obstacle({ label, needsF16, largestBuffer }: Listing): string | undefined {
    const { gpu } = this;
    if (!gpu || 'problem' in gpu) return gpu?.problem;
    if (needsF16 && !gpu.f16)
      return `${label} needs shader-f16, which this GPU lacks. Use its q4f32_1 build.`;
    if (largestBuffer > gpu.largestBuffer)
      return `${label} needs a buffer of ${formatBytes(largestBuffer)}, and this GPU allows ${formatBytes(gpu.largestBuffer)}. Pick a smaller model.`;
    return undefined;
  }

  /** One job for each model at a time. Its failure is shown beside the model, and thrown. */
  #run<Result>(id: string, verb: Activity['verb'], work: (job: Job) => Promise<Result>) {
    const stop = new AbortController();
    const report = (progress: Transfer) => {
      if (!stop.signal.aborted) this.activity[id] = { verb, ...progress };
    };
    const done = (async () => {
      this.outcome[id] = undefined;
      report({ done: 0, total: 0 });
      try {
        return await work({ signal: stop.signal, report });
      } catch (error) {
        if (!stop.signal.aborted) this.outcome[id] = { text: messageOf(error), failed: true };
        throw error;
      } finally {
        await this.refresh().catch(() => undefined);
        this.activity[id] = this.#jobs[id] = undefined;
      }
    })();
    this.#jobs[id] = { stop, done };
    return done;
  }

  /** Starts, resumes or joins the download. */
  async download(listing: Listing): Promise<void> {
    const { id, downloadBytes } = listing;
    await this.#jobs[id]?.done;
    if (this.stored[id]?.complete) return;
    await (this.#jobs[id]?.done ??
      this.#run(id, 'Downloading', async (job) => {
        const obstacle = this.obstacle(listing);
        if (obstacle) throw new Error(obstacle);
        const { bytes = 0, total = downloadBytes } = this.stored[id] ?? {};
        job.report({ done: bytes, total });
        await this.#host.download(listing, this.mirror, job);
      }));
  }

  pause(id: string): void {
    this.#jobs[id]?.stop.abort();
  }

  /** Damaged files are removed, so that a download fetches them, and only them, again. */
  async verify(listing: Listing): Promise<void> {
    const damaged = await this.#run(listing.id, 'Verifying', (job) =>
      this.#host.verify(listing, job),
    );
    const text = damaged.length
      ? `${counted(damaged.length, 'file was', 'files were')} damaged or missing. Repair fetches only that much again.`
      : 'Every file is as it was stored.';
    this.outcome[listing.id] = { text, failed: damaged.length > 0 };
  }

  async remove(listing: Listing): Promise<void> {
    this.pause(listing.id);
    await this.#jobs[listing.id]?.done.catch(() => undefined);
    await this.#host.remove(listing);
    await this.#settings.delete(addedKey(listing.id));
    this.added = this.added.filter(({ id }) => id !== listing.id);
    this.outcome[listing.id] = undefined;
    await this.refresh();
  }

  async #add(listing: Listing): Promise<void> {
    if (this.listings.some(({ id }) => id === listing.id)) return;
    await this.#settings.put(addedKey(listing.id), { listing });
    this.added = [...this.added, listing];
  }

  async addAddress(weights: string, library: string): Promise<void> {
    checkAddress(weights, 'the weights');
    checkAddress(library, 'the library');
    const listing = await this.#host.describe({ weights, library }, this.mirror);
    if (this.listings.some(({ id, build }) => id === listing.id || build === listing.build))
      throw new Error(`${listing.label} is already in the list.`);
    await this.#add(listing);
  }

  async importFolder(files: File[]): Promise<void> {
    await this.#run(IMPORT, 'Importing', async (job) => {
      const listing = await this.#host.importFolder(files, this.listings, job);
      await this.#add(listing);
      this.outcome[IMPORT] = { text: `${listing.label} is ready to use.`, failed: false };
    });
  }

  async setMirror(address: string): Promise<void> {
    if (address) checkAddress(address, 'the mirror');
    await this.#settings.put(MIRROR, address);
    this.mirror = address;
  }
}
