import { cleanPath } from '../../core/path';
import { fault, type Draft } from '../draft';

type Encoding = string | { encoding?: string | null } | undefined;

export const HOME = '/workspace';

const encodingOf = (option: Encoding) => (typeof option === 'string' ? option : option?.encoding);
const isRaw = (option: Encoding) => ['binary', 'latin1'].includes(encodingOf(option) ?? '');

/** The shell's pipes hold bytes as the characters 0 to 255. */
function toRaw(bytes: Uint8Array): string {
  let text = '';
  for (let at = 0; at < bytes.length; at += 16_384) {
    text += Reflect.apply(String.fromCharCode, undefined, bytes.subarray(at, at + 16_384));
  }
  return text;
}

export function toBytes(content: string | Uint8Array, option: Encoding): Uint8Array {
  if (typeof content !== 'string') return content;
  if (!isRaw(option)) return new TextEncoder().encode(content);
  const bytes = new Uint8Array(content.length);
  for (let at = 0; at < content.length; at++) bytes[at] = content.charCodeAt(at);
  return bytes;
}

export function resolvePath(base: string, path: string): string {
  const parts: string[] = [];
  for (const part of (path.startsWith('/') ? path : `${base}/${path}`).split('/')) {
    if (part === '..') parts.pop();
    else if (part !== '' && part !== '.') parts.push(part);
  }
  return `/${parts.join('/')}`;
}

export interface Places {
  workspace: Draft;
  /** Everything outside the workspace. Only its /tmp can be written to. */
  scratch: Draft;
  /** Paths whose writes go to a function instead, such as /dev/null. */
  devices: Record<string, (bytes: Uint8Array) => void>;
}

/** The file system that just-bash runs on: the workspace at /workspace, and a /tmp that is thrown away. */
export function shellFs({ workspace, scratch, devices }: Places) {
  function locate(raw: string): [Draft, string] {
    const path = resolvePath('/', raw);
    const inside = path === HOME || path.startsWith(`${HOME}/`);
    return inside ? [workspace, cleanPath(path.slice(HOME.length))] : [scratch, path.slice(1)];
  }

  // A write to /notes.md must fail, or it would seem to work and then be lost.
  function writable(raw: string): [Draft, string] {
    const [draft, path] = locate(raw);
    if (draft === workspace || path.startsWith('tmp/')) return [draft, path];
    throw new Error(`EROFS: ${raw} is outside the workspace. Leave out the first slash.`);
  }

  const find = (raw: string) => {
    const [draft, path] = locate(raw);
    return draft.stat(path);
  };

  async function stat(raw: string) {
    const info = find(raw);
    if (!info) throw fault('ENOENT', raw);
    const isFile = info.kind === 'file';
    const [size, mtime, identity] = [info.size, new Date(info.modified), resolvePath('/', raw)];
    return {
      isFile,
      isDirectory: !isFile,
      isSymbolicLink: false,
      mode: 0o755,
      size,
      mtime,
      identity,
    };
  }

  const readText = (raw: string) => {
    const [draft, path] = locate(raw);
    return draft.readText(path);
  };

  const readdir = async (raw: string) => {
    const [draft, path] = locate(raw);
    return draft.names(path);
  };

  const writer =
    (how?: 'append') => async (raw: string, content: string | Uint8Array, option?: Encoding) => {
      const device = devices[raw];
      if (device) return device(toBytes(content, option));
      const [draft, path] = writable(raw);
      await draft.write(path, toBytes(content, option), how);
    };

  async function cp(from: string, to: string) {
    const [[source, path], [target, place]] = [locate(from), writable(to)];
    if (source === target) return source.copy(path, place);
    if ((await stat(from)).isFile)
      return target.write(place, await source.read(path), source.isCopy(path) ? 'copy' : undefined);
    target.mkdir(place);
    for (const name of source.names(path)) await cp(`${from}/${name}`, `${to}/${name}`);
  }

  const noLinks = () => Promise.reject(new Error('EPERM: links are not supported. Use cp.'));
  const exists = async (raw: string) => void (await stat(raw));

  return {
    stat,
    lstat: stat,
    readdir,
    cp,
    resolvePath,
    writeFile: writer(),
    appendFile: writer('append'),
    exists: async (raw: string) => find(raw) !== undefined,
    realpath: async (raw: string) => (await stat(raw)).identity,
    async readFile(raw: string, option?: Encoding) {
      const bytes = await readText(raw);
      return isRaw(option) ? toRaw(bytes) : new TextDecoder().decode(bytes);
    },
    readFileBytes: async (raw: string) => toRaw(await readText(raw)),
    async readFileBuffer(raw: string) {
      const [draft, path] = locate(raw);
      return draft.read(path);
    },
    readdirWithFileTypes: async (raw: string) =>
      (await readdir(raw)).map((name) => {
        const isFile = find(`${raw}/${name}`)?.kind === 'file';
        return { name, isFile, isDirectory: !isFile, isSymbolicLink: false };
      }),
    async mkdir(raw: string, options?: { recursive?: boolean }) {
      if (find(raw)?.kind === 'folder' && options?.recursive) return;
      if (find(raw)) throw fault('EEXIST', raw);
      const [draft, path] = writable(raw);
      draft.mkdir(path);
    },
    async createExclusive(raw: string, options: { directory?: boolean }) {
      if (find(raw)) throw fault('EEXIST', raw);
      const [draft, path] = writable(raw);
      await (options.directory ? draft.mkdir(path) : draft.write(path, new Uint8Array()));
    },
    async rm(raw: string, options?: { recursive?: boolean; force?: boolean }) {
      if (!find(raw) && options?.force) return;
      const [draft, path] = writable(raw);
      const full = (await stat(raw)).isDirectory && draft.names(path).length > 0;
      if (full && !options?.recursive) throw fault('ENOTEMPTY', raw);
      draft.remove(path);
    },
    async mv(from: string, to: string) {
      const [[source, path], [target, place]] = [writable(from), writable(to)];
      if (source === target) return source.move(path, place);
      await cp(from, to);
      source.remove(path);
    },
    getAllPaths: () => [
      ...scratch.entries().map(({ path }) => `/${path}`),
      ...workspace.entries().map(({ path }) => `${HOME}/${path}`),
    ],
    // The workspace keeps no modes, and sets times itself.
    chmod: exists,
    utimes: exists,
    symlink: noLinks,
    link: noLinks,
    readlink: (raw: string) => Promise.reject(new Error(`EINVAL: not a link, '${raw}'`)),
  };
}
