import { messageOf } from '../../core/failure';
import type { FileInfo } from '../../core/files';
import { pacer } from '../../core/pace';
import { extensionOf } from '../../core/path';
import type { DocumentText } from '../../core/workspace';
import { formatOf, isBinary, isImage, isPackedDocument } from '../../formats/file-kind';
import { extractText } from './extract';

const CACHED_CHARACTERS = 128_000_000;
const BATCH = { files: 2000, bytes: 16_000_000 };

export interface TextSource {
  /** The bytes of each file, in order, or why they could not be read. */
  readAll(files: readonly FileInfo[]): Promise<(Uint8Array | Error)[]>;
  /** Keeps the text of PDF and Office files, which is slow to extract, from one visit to the next. */
  extracted?: {
    get(version: string): Promise<DocumentText | undefined>;
    put(version: string, document: DocumentText): Promise<void>;
  };
}

/** A file's text, or why it has none. */
export type Reading = { file: FileInfo } & ({ document: DocumentText } | { reason: string });

export function* batches(files: readonly FileInfo[]) {
  let [start, bytes] = [0, 0];
  for (const [index, { size }] of files.entries()) {
    bytes += size;
    if (bytes < BATCH.bytes && index - start < BATCH.files) continue;
    yield files.slice(start, index + 1);
    [start, bytes] = [index + 1, 0];
  }
  yield files.slice(start);
}

const noText = (path: string) =>
  isImage(path)
    ? `${path} is an image, and Thimble reads only text.`
    : `${path} is a binary file (.${extensionOf(path)}), with no text that Thimble can read.`;

/** Reads the text of many files, a batch at a time, and remembers the most recent. */
export function textReader(source: TextSource) {
  const cache = new Map<string, { version: string; outcome: DocumentText | string }>();
  let characters = 0;
  const weight = (outcome?: DocumentText | string) =>
    typeof outcome === 'object' ? outcome.text.length : 0;

  function remember({ path, version }: FileInfo, outcome: DocumentText | string) {
    characters += weight(outcome) - weight(cache.get(path)?.outcome);
    cache.delete(path);
    cache.set(path, { version, outcome });
    if (characters <= CACHED_CHARACTERS) return;
    for (const [oldest, { outcome }] of cache) {
      if (characters <= CACHED_CHARACTERS / 2) break;
      characters -= weight(outcome);
      cache.delete(oldest);
    }
  }

  function known({ path, version }: FileInfo) {
    if (isBinary(path)) return noText(path);
    const cached = cache.get(path);
    return cached?.version === version ? cached.outcome : undefined;
  }

  async function extract(file: FileInfo, bytes: Uint8Array | Error | undefined) {
    if (!(bytes instanceof Uint8Array)) return messageOf(bytes);
    const outcome = await extractText(file.path, bytes).catch(messageOf);
    remember(file, outcome);
    if (isPackedDocument(file.path) && typeof outcome === 'object') {
      await source.extracted?.put(file.version, outcome);
    }
    return outcome;
  }

  return async function* read(files: readonly FileInfo[]): AsyncGenerator<Reading[]> {
    for (const batch of batches(files)) {
      const outcomes = new Map(batch.map((file) => [file, known(file)]));
      for (const file of batch) {
        if (outcomes.get(file) || !isPackedDocument(file.path)) continue;
        const stored = await source.extracted?.get(file.version);
        if (stored?.format === formatOf(file.path)) outcomes.set(file, stored);
      }
      const unread = batch.filter((file) => !outcomes.get(file));
      const contents = unread.length ? await source.readAll(unread) : [];
      const giveWay = pacer();
      for (const [index, file] of unread.entries()) {
        // Parsers never wait for anything, so a thousand PDFs would hold up every other call.
        if (isPackedDocument(file.path)) await giveWay();
        outcomes.set(file, await extract(file, contents[index]));
      }
      yield Array.from(outcomes, ([file, outcome = '']) =>
        typeof outcome === 'string' ? { file, reason: outcome } : { file, document: outcome },
      );
    }
  };
}

export type TextReader = ReturnType<typeof textReader>;
