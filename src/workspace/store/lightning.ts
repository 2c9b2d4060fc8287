import FS from '@isomorphic-git/lightning-fs';
import type { Files, Operation } from '../../core/files';

/** The part of lightning-fs's API that is in use. It hands `options` to the backend as they are. */
export interface SingleOperations {
  readFile(path: string): Promise<Uint8Array>;
  writeFile(path: string, data: Uint8Array, options: { version?: string }): Promise<unknown>;
  mkdir(path: string): Promise<unknown>;
  rename(path: string, to: string): Promise<unknown>;
  unlink(path: string): Promise<unknown>;
}

/**
 * lightning-fs on our own backend, since its default one loses data. Each operation is one strict
 * transaction and its own unit of Undo. Changes to several files need `Files.apply`, beside this.
 */
export function lightningFs(files: Files): SingleOperations {
  const apply = (operation: Operation) => files.apply([operation], crypto.randomUUID());
  const backend: SingleOperations & { saveSuperblock(): void } = {
    readFile: (path) => files.read(path),
    writeFile: (path, data, { version }) =>
      apply(version ? { kind: 'update', path, data, version } : { kind: 'create', path, data }),
    mkdir: (path) => apply({ kind: 'mkdir', path }),
    rename: (path, to) => apply({ kind: 'move', path, to }),
    unlink: (path) => apply({ kind: 'delete', path }),
    saveSuperblock: () => undefined,
  };
  // Its types leave out the `backend` option.
  return new FS('thimble', { backend } as FS.Options).promises as unknown as SingleOperations;
}
