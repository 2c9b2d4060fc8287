import type { Picked } from '../../core/library';
import { joinPath } from '../../core/path';

/** To hand a file to the worker the browser asks the disk about it, and the page waits meanwhile. */
const CHUNK = 50;

export type Picker = AsyncIterable<Picked> | Iterable<Picked>;

export function* chosen(files: Iterable<File>): Generator<Picked> {
  for (const file of files) yield { path: file.webkitRelativePath || file.name, file };
}

async function* walk(entries: (FileSystemEntry | File)[], folder: string): AsyncGenerator<Picked> {
  const fileOf = async (entry: FileSystemEntry | File) =>
    entry instanceof File || !entry.isFile
      ? entry
      : new Promise<File>((resolve, reject) =>
          (entry as FileSystemFileEntry).file(resolve, reject),
        );
  for (const entry of await Promise.all(entries.map(fileOf))) {
    const path = joinPath(folder, entry.name);
    yield { path, file: entry instanceof File ? entry : undefined };
    if (entry instanceof File || entry.name === '.git') continue;
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    // Each call gives only the next hundred.
    const more = () =>
      new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    for (let children; (children = await more()).length;) yield* walk(children, path);
  }
}

/** Call it during the drop event, after which the items are gone. */
export const dropped = ({ items }: DataTransfer): Picker =>
  walk(
    [...items].flatMap((item) => item.webkitGetAsEntry() ?? item.getAsFile() ?? []),
    '',
  );

/** A function that gives the next few files at each call, and at last none. */
export function inChunks(picker: Picker): () => Promise<Picked[]> {
  const iterator =
    Symbol.asyncIterator in picker ? picker[Symbol.asyncIterator]() : picker[Symbol.iterator]();
  return async () => {
    const chunk: Picked[] = [];
    for (let next; chunk.length < CHUNK && !(next = await iterator.next()).done;)
      chunk.push(next.value);
    return chunk;
  };
}
