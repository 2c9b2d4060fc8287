import { z } from 'zod';
import type { Collection } from '../../core/collection';
import { messageOf } from '../../core/failure';
import type { Model } from '../../core/model';
import type { Listing, ModelHost, Seat } from '../../core/model-host';
import { ModelLibrary } from './library.svelte';
import { ModelServers } from './servers.svelte';

const SELECTED = 'model';
/** Where a server does not say what it holds. */
const SERVER_WINDOW = 8192;

const selectionSchema = z.object({ id: z.string(), window: z.int() });
const scoreSchema = z.object({ solved: z.int(), total: z.int(), tokensPerSecond: z.number() });
const checkSchema = z.object({ checked: z.string(), score: scoreSchema });

type Score = z.infer<typeof scoreSchema>;

/** Where the picked model stands. */
export type ModelStatus =
  | { kind: 'starting' | 'unpicked' | 'missing' | 'idle' | 'elsewhere' | 'waiting' | 'ready' }
  | { kind: 'downloading'; done: number; total: number }
  | { kind: 'loading'; progress?: number }
  | { kind: 'failed'; message: string };

/** Which model the user picked, and getting hold of that one or any other. */
export class ModelsState {
  readonly library: ModelLibrary;
  readonly servers: ModelServers;
  /** Resolves once the GPU has been looked at and the settings are read. */
  readonly ready: Promise<void>;
  selected = $state.raw<z.infer<typeof selectionSchema>>();
  checks = $state.raw<Record<string, Score>>({});

  readonly #host: ModelHost;
  readonly #settings: Collection<unknown>;
  #seat = $state.raw<Seat>({ kind: 'empty' });
  #connected = $state.raw<Record<string, Model | undefined>>({});
  #failure = $state<string>();

  constructor(host: ModelHost, settings: Collection<unknown>) {
    this.#host = host;
    this.#settings = settings;
    this.library = new ModelLibrary(host, settings);
    this.servers = new ModelServers(host, settings);
    host.watchSeat((seat) => (this.#seat = seat));
    this.ready = this.#open();
    void this.ready.then(() => this.#resume());
  }

  /** The picked model, if it is loaded or connected. */
  get current(): Model | undefined {
    return this.loaded();
  }

  /** That model, or the picked one, if it can be used without loading or connecting. */
  loaded(name = this.selected?.id ?? ''): Model | undefined {
    if (this.servers.find(name)) return this.#connected[name];
    const seated = this.#seat.kind === 'ready' ? this.#seat.model : undefined;
    return seated?.id === this.library.find(name)?.id ? seated : undefined;
  }

  /** The models that an agent can name: those on this device, the picked one, and servers. */
  get choices(): { id: string; label: string; remote: boolean }[] {
    const { listings, stored } = this.library;
    const local = listings.filter(({ id }) => stored[id]?.complete || id === this.selected?.id);
    return [
      ...local.map(({ id, label }) => ({ id, label, remote: false })),
      ...this.servers.all.map(({ id }) => ({ id, label: id, remote: true })),
    ];
  }

  get status(): ModelStatus {
    const { library, selected } = this;
    const seat = this.#seat;
    if (!library.gpu) return { kind: 'starting' };
    if (!selected) return { kind: 'unpicked' };
    const activity = library.activity[selected.id];
    if (activity?.verb === 'Downloading') return { kind: 'downloading', ...activity };
    const listing = library.find(selected.id);
    const message = this.#failure ?? (listing && library.obstacle(listing));
    if (message) return { kind: 'failed', message };
    if (!listing) return { kind: this.current ? 'ready' : 'loading' };
    if (!library.stored[selected.id]?.complete) return { kind: 'missing' };
    if (seat.kind === 'ready') return { kind: this.current ? 'ready' : 'idle' };
    const other = seat.kind === 'empty' || ('id' in seat && seat.id !== selected.id);
    return other ? { kind: 'idle' } : seat;
  }

  labelOf(id: string): string {
    return this.library.find(id)?.label ?? id;
  }

  async #open(): Promise<void> {
    const records = await this.#settings.all();
    const checks = records.flatMap((record) => checkSchema.safeParse(record).data ?? []);
    this.checks = Object.fromEntries(checks.map(({ checked, score }) => [checked, score]));
    this.servers.open(records);
    const selected = selectionSchema.safeParse(await this.#settings.get(SELECTED)).data;
    await this.library.open(records);
    if (selected && (this.servers.find(selected.id) ?? this.library.find(selected.id)))
      this.selected = selected;
  }

  /** A visit loads the last model, but starts no download and takes the GPU from no other tab. */
  async #resume(): Promise<void> {
    const { id, window } = this.selected ?? {};
    if (!id || !window) return;
    const listing = this.library.find(id);
    if (!listing) return this.start();
    if (this.library.stored[id]?.complete && !this.library.obstacle(listing))
      await this.#host.load(listing, window, true).catch(() => undefined);
  }

  /** Picks a model, and downloads and loads it. `status` tells how that goes. */
  async select(id: string, window = this.defaultWindow(id)): Promise<void> {
    if (this.selected && this.selected.id !== id) this.library.pause(this.selected.id);
    this.selected = { id, window };
    this.#failure = undefined;
    await this.#settings.put(SELECTED, this.selected).catch((error: unknown) => {
      this.#failure = messageOf(error);
    });
    await this.start();
  }

  /** Gets the picked model going, as after a pause or a failure. */
  async start(): Promise<void> {
    await this.acquire().catch(() => undefined);
  }

  defaultWindow(id: string): number {
    const server = this.servers.find(id);
    if (server?.protocol === 'llama') return server.maxWindow;
    const usual = this.library.find(id)?.defaultWindow ?? SERVER_WINDOW;
    return Math.min(usual, server?.maxWindow ?? usual);
  }

  /** The model, loaded or connected. Only the picked model is downloaded without being asked for. */
  async acquire(name?: string, wanted?: number): Promise<Model> {
    await this.ready;
    const { selected } = this;
    const given = name ?? selected?.id;
    if (!given) throw new Error('No model is picked. Pick one on the Models page.');
    const [server, listing] = [this.servers.find(given), this.library.find(given)];
    const { id, maxWindow } = server ?? listing ?? {};
    if (!id || !maxWindow)
      throw new Error(`There is no model called ${given}. Add it on the Models page.`);
    const picked = id === selected?.id;
    const window = Math.min(
      maxWindow,
      wanted ?? (picked ? selected.window : this.defaultWindow(id)),
    );
    if (picked) this.#failure = undefined;
    try {
      const model = server
        ? await this.servers.connect(server, window)
        : listing && (await this.#load(listing, window, picked));
      if (!model) throw new Error(`${id} could not be loaded.`);
      if (server && model !== this.#connected[id])
        this.#connected = { ...this.#connected, [id]: model };
      return model;
    } catch (error) {
      // The user picked another model while this one was downloading.
      if (!name && selected !== this.selected) return this.acquire(name, wanted);
      const paused = listing && !this.library.stored[id]?.complete && !this.library.outcome[id];
      if (picked && !paused && selected === this.selected) this.#failure = messageOf(error);
      throw error;
    }
  }

  async #load(listing: Listing, window: number, picked: boolean): Promise<Model | undefined> {
    const { library } = this;
    const obstacle = library.obstacle(listing);
    if (obstacle) throw new Error(obstacle);
    if (!this.loaded(listing.id)) await library.refresh();
    if (picked) await library.download(listing);
    else if (!library.stored[listing.id]?.complete)
      throw new Error(`${listing.label} is not on this device. Download it on the Models page.`);
    return this.#host.load(listing, window);
  }

  /** Deletes a model's files, or forgets a server and its key. */
  async remove(id: string): Promise<void> {
    if (this.selected?.id === id) {
      await this.#settings.delete(SELECTED);
      this.selected = this.#failure = undefined;
    }
    this.#connected = { ...this.#connected, [id]: undefined };
    const listing = this.library.find(id);
    if (!listing) return this.servers.remove(id);
    if (this.#seat.kind !== 'ready' || this.#seat.model.id === id) await this.#host.unload();
    await this.library.remove(listing);
  }

  async recordCheck(id: string, { solved, total, tokensPerSecond }: Score): Promise<void> {
    const score = { solved, total, tokensPerSecond };
    await this.#settings.put(`model-check:${id}`, { checked: id, score });
    this.checks = { ...this.checks, [id]: score };
  }
}
