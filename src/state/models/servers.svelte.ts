import { z } from 'zod';
import type { Collection } from '../../core/collection';
import type { Model } from '../../core/model';
import { serverSchema, type ModelHost, type Server } from '../../core/model-host';

const recordSchema = z.object({ server: serverSchema });
const recordKey = (id: string) => `model-server:${id}`;
/** Backups and packages leave out every setting that starts with `secret:`. */
const secretKey = (id: string) => `secret:model-server:${id}`;

/** The model servers that the user has added. */
export class ModelServers {
  all = $state.raw<Server[]>([]);
  /** The id of each server that is answering now, once for each request. */
  answering = $state.raw<string[]>([]);

  readonly #host: ModelHost;
  readonly #settings: Collection<unknown>;
  #connections: Record<string, Promise<Model> | undefined> = {};

  constructor(host: ModelHost, settings: Collection<unknown>) {
    this.#host = host;
    this.#settings = settings;
  }

  open(records: unknown[]): void {
    this.all = records.flatMap((record) => recordSchema.safeParse(record).data?.server ?? []);
  }

  find(id?: string): Server | undefined {
    return this.all.find((server) => server.id === id);
  }

  discover(url: string, apiKey: string): Promise<Server[]> {
    return this.#host.discover(url, apiKey);
  }

  /** Adding a server again replaces it, and its key. */
  async add(server: Server, apiKey: string): Promise<void> {
    if (apiKey) await this.#settings.put(secretKey(server.id), apiKey);
    else await this.#settings.delete(secretKey(server.id));
    await this.#settings.put(recordKey(server.id), { server });
    this.all = [...this.all.filter(({ id }) => id !== server.id), server];
    this.#connections = {};
  }

  async remove(id: string): Promise<void> {
    await this.#settings.delete(secretKey(id));
    await this.#settings.delete(recordKey(id));
    this.all = this.all.filter((server) => server.id !== id);
    this.#connections = {};
  }

  async connect(server: Server, window: number): Promise<Model> {
    const key = `${window} ${server.id}`;
    try {
      return await (this.#connections[key] ??= this.#connect(server, window, key));
    } catch (error) {
      this.#connections[key] = undefined;
      throw error;
    }
  }

  async #connect(server: Server, window: number, key: string): Promise<Model> {
    const apiKey = z
      .string()
      .catch('')
      .parse(await this.#settings.get(secretKey(server.id)));
    if (server.needsKey && !apiKey)
      throw new Error(
        `${server.id} has no API key here, since backups leave keys out. Add the server again on the Models page.`,
      );
    const model = await this.#host.connect(server, apiKey, window);
    const respond: Model['respond'] = async (...args) => {
      this.answering = [...this.answering, server.id];
      try {
        return await model.respond(...args);
      } catch (error) {
        // It may come back with another model, and so another tokenizer.
        this.#connections[key] = undefined;
        throw error;
      } finally {
        this.answering = this.answering.toSpliced(this.answering.indexOf(server.id), 1);
      }
    };
    return { ...model, respond };
  }
}
