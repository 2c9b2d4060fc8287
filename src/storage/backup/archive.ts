// Unlike the small zips of formats/zip.ts, a backup may outgrow memory, 4 GB and 65,535 entries.
import {
  BlobReader,
  BlobWriter,
  configure,
  Reader,
  Uint8ArrayReader,
  Uint8ArrayWriter,
  ZipReader,
  ZipWriter,
} from '@zip.js/zip.js/lib/zip-core.js';

// This already runs in a worker.
configure({ useWebWorkers: false });

export function writeArchive() {
  const writer = new ZipWriter(new BlobWriter('application/zip'), { extendedTimestamp: false });
  return {
    async add(name: string, data: Blob | Uint8Array, compress = false): Promise<void> {
      const reader = data instanceof Blob ? new BlobReader(data) : new Uint8ArrayReader(data);
      await writer.add(name, reader, compress ? {} : { level: 0 });
    },
    close: (): Promise<Blob> => writer.close(),
  };
}

/** Reading throws if the content does not match its checksum. */
export interface Member {
  size: number;
  bytes(): Promise<Uint8Array<ArrayBuffer>>;
  blob(type: string): Promise<Blob>;
}

const BLOCK = 4_000_000;

/** Each read of a Blob is a round trip to the browser, and a small member takes three. So it is read in blocks. */
class BlockReader extends Reader<Blob> {
  #block = { start: 0, end: 0, bytes: Promise.resolve(new ArrayBuffer(0)) };

  constructor(readonly blob: Blob) {
    super(blob);
    this.size = blob.size;
  }

  override async readUint8Array(start: number, length: number): Promise<Uint8Array> {
    if (start < this.#block.start || start + length > this.#block.end) {
      const end = start + Math.max(length, BLOCK);
      this.#block = { start, end, bytes: this.blob.slice(start, end).arrayBuffer() };
    }
    const from = start - this.#block.start;
    return new Uint8Array((await this.#block.bytes).slice(from, from + length));
  }
}

export async function readArchive(zip: Blob): Promise<Map<string, Member>> {
  const entries = await new ZipReader(new BlockReader(zip), { checkSignature: true }).getEntries();
  const members = new Map<string, Member>();
  for (const entry of entries) {
    if (entry.directory) continue;
    // Unzipped and zipped again, names may come back decomposed or with Windows' slashes.
    members.set(entry.filename.normalize('NFC').replaceAll('\\', '/'), {
      size: entry.uncompressedSize,
      bytes: () => entry.getData(new Uint8ArrayWriter()),
      blob: (type) => entry.getData(new BlobWriter(type)),
    });
  }
  return members;
}
