import { unwrap, type IDBPDatabase, type IDBPTransaction } from 'idb';
import type { FileInfo } from '../../core/files';
import { explainQuota } from '../../core/quota';
import { applySteps, byPath, type Step, type Tree } from '../draft';
import { readParts } from './packs';

const STORES = ['files', 'packs', 'journal', 'bin', 'texts', 'links', 'state'];
const REVISION = 'revision';

interface Snapshot {
  /** Changes with every write. While it is missing, nothing is cached. */
  revision: string | undefined;
  tree: Map<string, FileInfo>;
  sorted?: FileInfo[];
}

/** One transaction. The work may await its reads, and nothing else. */
export interface Write {
  tree: Tree;
  get<Value>(store: string, key: IDBValidKey): Promise<Value | undefined>;
  all<Value>(store: string): Promise<Value[]>;
  put(store: string, key: IDBValidKey, value: unknown): void;
  delete(store: string, key: IDBValidKey | IDBKeyRange): void;
  /** Changes the tree. Call it once. */
  commit(steps: readonly Step[]): void;
}

/**
 * The files database. Every change reads, decides and writes in one strict transaction, so a crash
 * leaves all of it or none, and two tabs take turns without losing each other's work.
 */
export class Store {
  #snapshot: Snapshot | undefined;
  #stamped = false;

  constructor(
    readonly database: IDBPDatabase,
    private readonly onChange: () => void = () => undefined,
  ) {}

  async #current(transaction: IDBPTransaction<unknown, string[], 'readonly' | 'readwrite'>) {
    const revision = (await transaction.objectStore('state').get(REVISION)) as string | undefined;
    if (revision && revision === this.#snapshot?.revision) return this.#snapshot;
    const sorted = (await transaction.objectStore('files').getAll()) as FileInfo[];
    const tree = new Map(sorted.map((info) => [info.path, info]));
    return (this.#snapshot = { revision, tree, sorted });
  }

  async #read(): Promise<Snapshot> {
    const snapshot = await this.#current(this.database.transaction(['files', 'state']));
    if (snapshot.revision) this.#stamped = false;
    else if (!this.#stamped && snapshot.tree.size) {
      // A restore and a put-free write leave no revision. With storage full, one try is enough.
      this.#stamped = true;
      const stamp = (write: Write) => write.put('state', REVISION, crypto.randomUUID());
      await this.write(stamp, { quiet: true }).catch(() => undefined);
    }
    return snapshot;
  }

  tree = async (): Promise<Tree> => (await this.#read()).tree;

  /** The same array until something changes. */
  async list(): Promise<readonly FileInfo[]> {
    const snapshot = await this.#read();
    return (snapshot.sorted ??= [...snapshot.tree.values()].sort(byPath));
  }

  /** Each file's content as it is stored: bytes, or a Blob if it is large. */
  async parts(files: readonly FileInfo[]): Promise<(Uint8Array<ArrayBuffer> | Blob)[]> {
    const parts = await readParts(
      this.database,
      files.map(({ version }) => version),
    );
    return parts.map((part, index) => {
      if (!part) throw new Error(`${files[index]?.path} has just been deleted for good.`);
      return part;
    });
  }

  async contents(files: readonly FileInfo[]): Promise<Uint8Array<ArrayBuffer>[]> {
    const contents = [];
    for (const part of await this.parts(files)) {
      contents.push(part instanceof Blob ? new Uint8Array(await part.arrayBuffer()) : part);
    }
    return contents;
  }

  async content(file: FileInfo): Promise<Uint8Array<ArrayBuffer>> {
    return (await this.contents([file]))[0] ?? new Uint8Array();
  }

  /** With `quiet`, nobody is told: the write changes nothing that is shown. */
  async write<Result>(
    work: (write: Write) => Result | Promise<Result>,
    { quiet = false } = {},
  ): Promise<Result> {
    const transaction = this.database.transaction(STORES, 'readwrite', { durability: 'strict' });
    // A failure is reported below, once.
    transaction.done.catch(() => undefined);
    // Ten thousand puts need no promise each: the transaction fails if any of them does.
    const raw = (store: string) => unwrap(transaction).objectStore(store);
    let [hasPut, committed] = [false, [] as readonly Step[]];
    try {
      const snapshot = await this.#current(transaction);
      const write: Write = {
        tree: snapshot.tree,
        get: (store, key) => transaction.objectStore(store).get(key),
        all: (store) => transaction.objectStore(store).getAll(),
        put(store, key, value) {
          hasPut = true;
          raw(store).put(value, key);
        },
        delete: (store, key) => void raw(store).delete(key),
        commit(steps) {
          committed = steps;
          const files = raw('files');
          for (const { path, after } of steps) {
            hasPut ||= !!after;
            if (after) files.put(after, path);
            else files.delete(path);
          }
        },
      };
      const result = await work(write);
      let { revision } = snapshot;
      if (committed.length || !revision) {
        // With storage full, Chromium commits only a transaction that has no put at all.
        revision = hasPut ? crypto.randomUUID() : undefined;
        if (revision) write.put('state', REVISION, revision);
        else write.delete('state', REVISION);
      }
      await transaction.done;
      applySteps(snapshot.tree, committed);
      snapshot.revision = revision;
      if (committed.length) snapshot.sorted = undefined;
      if (!quiet) this.onChange();
      return result;
    } catch (error) {
      try {
        transaction.abort();
      } catch {
        // It has already ended.
      }
      throw explainQuota(transaction.error ?? error);
    }
  }
}
