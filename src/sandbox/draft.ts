import { joinBytes, sameBytes } from '../core/bytes';
import type { FileInfo, Operation } from '../core/files';
import { folderOf, isWithin, joinPath, nameOf } from '../core/path';
import { formatBytes } from '../core/wording';
import { limits } from './limits';
import type { Source } from './protocol';
import { asStored, asUtf8 } from './text-view';

interface Node {
  kind: FileInfo['kind'];
  size: number;
  modified: number;
  version: string;
  children: Map<string, Node>;
  /** It is in the workspace once `steps` have been applied. */
  stored: boolean;
  /** The workspace file that it was at the start. */
  origin?: FileInfo;
  /** Its bytes, once they have been written to. Appends add parts, so a loop of them stays linear. */
  parts?: Uint8Array[];
  replaced?: boolean;
  /** `parts` are a copy of another file, to be stored byte for byte. */
  copied?: boolean;
}

const newNode = (kind: Node['kind']): Node => ({
  kind,
  size: 0,
  modified: Date.now(),
  version: '',
  children: new Map(),
  stored: false,
});

// Shell commands choose their wording by these codes.
const faults = {
  ENOENT: 'no such file or directory',
  EISDIR: 'is a directory',
  ENOTDIR: 'not a directory',
  EEXIST: 'file already exists',
  EINVAL: 'cannot move a folder into itself',
  ENOTEMPTY: 'directory not empty',
  ENOSPC: `at most ${formatBytes(limits.writtenBytes)} can be written at once`,
};

export const fault = (code: keyof typeof faults, path: string): Error =>
  Object.assign(new Error(`${code}: ${faults[code]}, '${path}'`), { code });

/**
 * The workspace as sandboxed code sees it: its own writes show at once, and the workspace is never
 * touched. `operations` gives their net effect, so a scratch file that came and went leaves no trace.
 */
export class Draft implements Source {
  readonly #source: Source;
  readonly #root: Node = { ...newNode('folder'), stored: true };
  /** Moves and deletes of stored files, in order. Contents follow at the end, under their last names. */
  readonly #steps: Operation[] = [];
  #held = 0;
  #writes = 0;

  constructor(source: Source, entries: readonly FileInfo[]) {
    this.#source = source;
    for (const origin of entries) {
      const node = this.#find(origin.path) ?? this.#attach(origin.path, newNode(origin.kind));
      const { size, modified, version } = origin;
      Object.assign(node, { size, modified, version, origin });
    }
    for (const [, node] of this.#walk()) node.stored = true;
  }

  stat(path: string): Omit<FileInfo, 'path'> | undefined {
    return this.#find(path);
  }

  /** Whether a file's bytes are a stored file's, as opposed to text that a command wrote. */
  isCopy(path: string): boolean {
    const node = this.#get(path);
    return node.copied ?? true;
  }

  names(folder: string): string[] {
    const node = this.#get(folder);
    if (node.kind === 'file') throw fault('ENOTDIR', folder);
    return [...node.children.keys()].sort();
  }

  entries(): FileInfo[] {
    return [...this.#walk()]
      .map(([path, { kind, size, modified, version }]) => ({ path, kind, size, modified, version }))
      .sort((a, b) => (a.path < b.path ? -1 : 1));
  }

  list(): Promise<FileInfo[]> {
    return Promise.resolve(this.entries());
  }

  async read(path: string): Promise<Uint8Array> {
    const node = this.#get(path);
    if (node.kind === 'folder') throw fault('EISDIR', path);
    if (!node.parts) return node.origin ? this.#source.read(node.origin.path) : new Uint8Array();
    return joinBytes(node.parts);
  }

  async readText(path: string): Promise<Uint8Array> {
    return asUtf8(path, await this.read(path));
  }

  async write(path: string, data: Uint8Array, how?: 'append' | 'copy'): Promise<void> {
    const node = this.#find(path) ?? this.#attach(path, newNode('file'));
    if (node.kind === 'folder') throw fault('EISDIR', path);
    const continues = how === 'append' && node.parts && !node.copied;
    const start = how === 'append' && !continues ? await this.readText(path) : new Uint8Array();
    const size = (continues ? node.size : start.length) + data.length;
    const held = this.#held + size - (node.parts ? node.size : 0);
    if (held > limits.writtenBytes) throw fault('ENOSPC', path);
    if (!continues) node.parts = [start];
    node.parts?.push(data);
    node.replaced ||= how !== 'append';
    node.copied = how === 'copy';
    this.#held = held;
    Object.assign(node, { size, modified: Date.now(), version: `draft ${++this.#writes}` });
  }

  mkdir(path: string): void {
    if (this.#find(path)?.kind === 'file') throw fault('EEXIST', path);
    this.#folder(path);
  }

  remove(path: string): void {
    if (path === '') return this.names('').forEach((name) => this.remove(name));
    const node = this.#get(path);
    if (node.stored) this.#steps.push({ kind: 'delete', path });
    for (const [, gone] of [[path, node] as const, ...this.#walk(node)]) {
      if (gone.parts) this.#held -= gone.size;
    }
    this.#detach(path);
  }

  async move(path: string, to: string): Promise<void> {
    const [node, target] = [this.#get(path), this.#find(to)];
    if (node === target) return;
    if (isWithin(to, path)) throw fault('EINVAL', to);
    if (target && target.kind !== node.kind) {
      throw fault(target.kind === 'folder' ? 'EISDIR' : 'ENOTDIR', to);
    }
    if (target?.children.size) throw fault('ENOTEMPTY', to);
    // `command > new && mv new old` is how shells edit a file, so it is journalled as an edit.
    if (target?.kind === 'file' && !node.stored) {
      await this.write(to, await this.read(path), node.copied ? 'copy' : undefined);
      return this.remove(path);
    }
    if (target) this.remove(to);
    this.#attach(to, node);
    this.#detach(path);
    if (!node.stored) return;
    this.#steps.push({ kind: 'move', path, to });
    for (let up = folderOf(to); up !== ''; up = folderOf(up)) this.#get(up).stored = true;
  }

  async copy(path: string, to: string): Promise<void> {
    if (this.#get(path).kind === 'file') return this.write(to, await this.read(path), 'copy');
    if (isWithin(to, path)) throw fault('EINVAL', to);
    this.mkdir(to);
    for (const name of this.names(path)) await this.copy(joinPath(path, name), joinPath(to, name));
  }

  async operations(): Promise<Operation[]> {
    const operations = [...this.#steps];
    for (const [path, node] of this.#walk()) {
      if (!node.stored && node.kind === 'folder' && node.children.size === 0) {
        operations.push({ kind: 'mkdir', path });
      }
      if (node.parts) operations.push(...(await this.#contents(path, node)));
    }
    return operations;
  }

  async #contents(path: string, { origin, copied, replaced }: Node): Promise<Operation[]> {
    const written = await this.read(path);
    if (!origin) return [{ kind: 'create', path, data: written }];
    const before = await this.#source.read(origin.path);
    if (sameBytes(before, written)) return [];
    const data = copied ? written : await asStored(path, before, written, !replaced);
    if (sameBytes(before, data)) return [];
    const edit = (!replaced || before.length === 0) && origin.path === path;
    return [
      edit
        ? { kind: 'update', path, data, version: origin.version }
        : { kind: 'overwrite', path, data },
    ];
  }

  *#walk(folder = this.#root, base = ''): Generator<[string, Node]> {
    for (const [name, node] of folder.children) {
      yield [joinPath(base, name), node];
      if (node.children.size > 0) yield* this.#walk(node, joinPath(base, name));
    }
  }

  #find(path: string): Node | undefined {
    if (path === '') return this.#root;
    return this.#find(folderOf(path))?.children.get(nameOf(path));
  }

  #get(path: string): Node {
    const node = this.#find(path);
    if (!node) throw fault('ENOENT', path);
    return node;
  }

  #folder(path: string): Node {
    const node = this.#find(path) ?? this.#attach(path, newNode('folder'));
    if (node.kind === 'file') throw fault('ENOTDIR', path);
    return node;
  }

  #attach(path: string, node: Node): Node {
    this.#folder(folderOf(path)).children.set(nameOf(path), node);
    return node;
  }

  #detach(path: string): void {
    this.#get(folderOf(path)).children.delete(nameOf(path));
  }
}
