import { expose } from 'comlink';
import type { Files } from '../core/files';
import type { Library } from '../core/library';
import type { Documents } from '../core/workspace';
import { openStored } from '../storage/open';
import { createDocuments } from '../workspace/documents/documents';
import { openLibrary } from '../workspace/library';
import { listSender } from '../workspace/list-feed';
import { memoryFiles } from '../workspace/memory-files';
import { filesSchema } from '../workspace/schema';
import { Store } from '../workspace/store/store';
import { discardAbandoned } from '../workspace/transfer/stash';

/** The index catches up once the files have been still for this long, so that a search need not wait. */
const SETTLE_MS = 1500;

const offer = (files: Files, documents: Documents, library?: Library) => ({
  files,
  documents,
  library: library as Library,
  listChanges: listSender(files.list),
});

async function openUserFiles(channelName: string) {
  const channel = new BroadcastChannel(channelName);
  const store = new Store(await openStored(filesSchema), () => {
    channel.postMessage(null);
    indexSoon();
  });
  const { files, documents, library } = openLibrary(store);
  let timer: ReturnType<typeof setTimeout>;
  function indexSoon() {
    clearTimeout(timer);
    // A fault here shows when the user searches.
    timer = setTimeout(
      () => void documents.search('', { limit: 0 }).catch(() => undefined),
      SETTLE_MS,
    );
  }
  indexSoon();
  discardAbandoned(store).catch(() => undefined);
  return offer(files, documents, library);
}

const service = {
  /** Set by `open`, which is called first. */
  workspace: undefined as unknown as ReturnType<typeof offer>,
  async open(source: { channel: string } | { scratch: Record<string, Uint8Array> }) {
    if ('channel' in source) service.workspace = await openUserFiles(source.channel);
    else {
      const files = memoryFiles(source.scratch);
      service.workspace = offer(files, createDocuments(files));
    }
  },
};

export type WorkspaceService = typeof service;

expose(service);
