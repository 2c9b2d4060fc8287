import { cleanPath, isWithin } from '../core/path';
import { globMatcher, isGlob } from '../formats/glob';
import { decodeText } from '../formats/text';
import type { Draft } from './draft';
import type { FileAccess } from './protocol';

/** Answers a script's `files.NAME(...)` from a draft. `resolve` turns its paths into the workspace's. */
export function scriptFiles(draft: Draft, access: FileAccess, resolve = cleanPath) {
  const within = cleanPath(access.within ?? '');

  function readable(raw: unknown): string {
    if (typeof raw !== 'string') throw new Error('A path must be a string.');
    const path = resolve(raw);
    if (!isWithin(path, within))
      throw new Error(`${raw} is outside ${within}/, the only folder that this script may use.`);
    return path;
  }

  function writable(raw: unknown): string {
    if (!access.writable) throw new Error('This script may only read files.');
    return readable(raw);
  }

  function bytes(text: unknown): Uint8Array {
    if (typeof text !== 'string')
      throw new Error('The content must be a string. Use JSON.stringify for other values.');
    return new TextEncoder().encode(text);
  }

  function list(pattern: unknown): string[] {
    const place = pattern ? resolve(String(pattern)) : '';
    const matches = isGlob(place) ? globMatcher(place) : (path: string) => isWithin(path, place);
    return draft
      .entries()
      .filter(({ kind, path }) => kind === 'file' && isWithin(path, within) && matches(path))
      .map(({ path }) => path);
  }

  const methods: Record<string, (a: unknown, b: unknown) => unknown> = {
    read: async (path) => decodeText(await draft.read(readable(path)), String(path)),
    exists: (path) => draft.stat(readable(path)) !== undefined,
    list,
    write: (path, text) => draft.write(writable(path), bytes(text)),
    append: (path, text) => draft.write(writable(path), bytes(text), 'append'),
    remove: (path) => draft.remove(writable(path)),
    move: (path, to) => draft.move(writable(path), writable(to)),
    copy: (path, to) => draft.copy(readable(path), writable(to)),
  };
  return async (method: string, [a, b]: unknown[]) => methods[method]?.(a, b);
}
