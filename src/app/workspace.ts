import { proxy, wrap } from 'comlink';
import type { Files } from '../core/files';
import type { Library } from '../core/library';
import type { Documents, Workspace } from '../core/workspace';
import { listReceiver } from '../workspace/list-feed';
import { createTables } from './sandbox';
import type { WorkspaceService } from './workspace-worker';

type Closable = Workspace & { close(): void };
type Methods = Record<string, (...args: unknown[]) => Promise<unknown>>;

/** Files are stored, parsed and searched in a worker, so that no amount of them stalls the page. */
export function workspaceInWorker(source: Parameters<WorkspaceService['open']>[0]) {
  const worker = new Worker(new URL('./workspace-worker.ts', import.meta.url), { type: 'module' });
  const remote = wrap<WorkspaceService>(worker);
  const ready = new Promise<void>((resolve, reject) => {
    worker.onerror = () => reject(new Error('Your files could not be opened. Reload the page.'));
    remote.open(source).then(resolve, reject);
  });
  const service = remote.workspace as unknown as WorkspaceService['workspace'];

  /** Calls wait until the worker is ready, and may take callbacks. */
  const port = <Name extends 'files' | 'documents' | 'library'>(name: Name) =>
    new Proxy({} as WorkspaceService['workspace'][Name], {
      get:
        (_, method: string) =>
        async (...args: unknown[]) => {
          await ready;
          const sendable = args.map((arg) => (typeof arg === 'function' ? proxy(arg) : arg));
          return (service[name] as unknown as Methods)[method]?.(...sendable);
        },
    });

  // Others spread these, which a proxy would not survive.
  const { stat, read, apply } = port('files');
  const { text, grep, search, replaced, rewritten } = port('documents');
  const files: Files = {
    list: listReceiver(() => ready.then(() => service.listChanges())),
    stat,
    read,
    apply,
  };
  const documents: Documents = { text, grep, search, replaced, rewritten };
  const tables = createTables(files);
  const workspace: Closable = {
    files,
    documents,
    tables,
    close() {
      tables.close();
      worker.terminate();
    },
  };
  return { workspace, library: port('library') satisfies Library, ready };
}

/** A workspace in memory, apart from the user's files. */
export async function scratchWorkspace(files: Record<string, Uint8Array>): Promise<Closable> {
  const { workspace, ready } = workspaceInWorker({ scratch: files });
  await ready.catch((error: unknown) => {
    workspace.close();
    throw error;
  });
  return workspace;
}
