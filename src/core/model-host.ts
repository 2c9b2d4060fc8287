import { z } from 'zod';
import type { Model } from './model';

export const WINDOWS = [4096, 8192, 16384, 32768];

/** A model that runs in the browser, in the build that suits this GPU. */
export const listingSchema = z.object({
  id: z.string(),
  label: z.string(),
  note: z.string(),
  /** Names its files on disk. */
  build: z.string(),
  /** Where its weights and its WebGPU library come from. A model from a folder has no source. */
  source: z.object({ weights: z.string(), library: z.string() }).optional(),
  downloadBytes: z.number(),
  /** GPU memory with an empty window, and for each token of the window. */
  baseMemory: z.number(),
  tokenMemory: z.number(),
  largestBuffer: z.number(),
  needsF16: z.boolean(),
  maxWindow: z.number(),
  defaultWindow: z.number(),
});
export type Listing = z.infer<typeof listingSchema>;

export const memoryFor = (listing: Listing, window: number): number =>
  listing.baseMemory + listing.tokenMemory * window;

export const serverSchema = z.object({
  id: z.string(),
  /** `llama` is driven token by token, with Thimble's own grammar and exact counts. */
  protocol: z.enum(['llama', 'openai']),
  url: z.string(),
  model: z.string(),
  maxWindow: z.number(),
  needsKey: z.boolean(),
});
export type Server = z.infer<typeof serverSchema>;

/** `problem` says why no model can run here, and what to do. */
export type Gpu = { problem: string } | { f16: boolean; largestBuffer: number; software: boolean };

export interface Stored {
  bytes: number;
  total: number;
  complete: boolean;
}

export interface Transfer {
  done: number;
  total: number;
}

export interface Job {
  signal: AbortSignal;
  report(progress: Transfer): void;
}

export type Seat =
  | { kind: 'empty' }
  /** Another tab holds the GPU. While `waiting`, it has been asked to let go. */
  | { kind: 'elsewhere' | 'waiting' }
  | { kind: 'loading'; id: string; progress: number }
  | { kind: 'ready'; model: Model }
  | { kind: 'failed'; id: string; message: string };

/** What the browser can do with models. Every error says what to do next. */
export interface ModelHost {
  inspectGpu(): Promise<Gpu>;
  catalogue(f16: boolean): Listing[];
  stored(listings: Listing[]): Promise<Record<string, Stored>>;
  /** Undefined if the browser does not say. */
  freeBytes(): Promise<number | undefined>;
  /** Fetches the files that are missing. */
  download(listing: Listing, mirror: string, job: Job): Promise<void>;
  /** Removes the files that have changed since they were stored, and resolves with their names. */
  verify(listing: Listing, job: Job): Promise<string[]>;
  remove(listing: Listing): Promise<void>;
  describe(source: NonNullable<Listing['source']>, mirror: string): Promise<Listing>;
  /** A folder named after the build of one of `known` is stored as that model. */
  importFolder(files: File[], known: Listing[], job: Job): Promise<Listing>;
  /** With `ifFree`, it resolves with nothing when another tab holds the GPU. */
  load(listing: Listing, window: number, ifFree?: boolean): Promise<Model | undefined>;
  unload(): Promise<void>;
  watchSeat(listener: (seat: Seat) => void): void;
  /** The models that the server at `url` offers. */
  discover(url: string, apiKey: string): Promise<Server[]>;
  connect(server: Server, apiKey: string, window: number): Promise<Model>;
}
