import { messageOf } from '../../core/failure';
import type { FileInfo } from '../../core/files';
import type { Imported, Library, LinkedFolder, OnProgress, Revision } from '../../core/library';
import { oneAtATime } from '../../core/queue';
import { counted } from '../../core/wording';
import type { Workspace } from '../../core/workspace';
import { chosen, dropped, inChunks, type Picker } from './picking';
import { sampleFiles, sampleRequests } from './samples';

export interface Place {
  line?: number;
  page?: number;
}

function describeImport({ added, same, renamed }: Imported): string {
  const parts = [`Added ${counted(added, 'file')}.`];
  if (same) parts.push(`${counted(same, 'file was', 'files were')} already here.`);
  if (renamed.length) {
    parts.push(
      `${counted(renamed.length, 'name was', 'names were')} taken, so both are kept: ${renamed.slice(0, 3).join(', ')}`,
    );
  }
  return parts.join(' ');
}

export class FilesState {
  entries = $state.raw<readonly FileInfo[]>([]);
  links = $state.raw<LinkedFolder[]>([]);
  /** Rises with every change to the files, the journal or the bin, in any tab. */
  revision = $state(0);
  viewing = $state.raw<{ path: string } & Place>();
  /** The import or the reading of a linked folder that is running. `total` is 0 until it is known. */
  progress = $state.raw<{ done: number; total: number }>();
  notice = $state.raw<{ text: string; failed: boolean }>();
  readonly sampleRequests = sampleRequests;

  readonly #inTurn = oneAtATime();
  #refreshing: Promise<void> = Promise.resolve();
  #refreshWaiting = false;

  constructor(
    readonly workspace: Workspace,
    readonly library: Library,
  ) {
    void this.refresh();
  }

  /** Any number of calls during one refresh come to one more. */
  refresh(): Promise<void> {
    if (this.#refreshWaiting) return this.#refreshing;
    this.#refreshWaiting = true;
    return (this.#refreshing = this.#refreshing.then(async () => {
      this.#refreshWaiting = false;
      try {
        [this.entries, this.links] = await Promise.all([
          this.workspace.files.list(),
          this.library.links(),
        ]);
        this.revision++;
      } catch (error) {
        this.notice = { text: messageOf(error), failed: true };
      }
    }));
  }

  open(path: string, place: Place = {}): void {
    this.viewing = { path, ...place };
  }

  revisions(turn: string): Promise<Revision[]> {
    return this.library.revisions(turn);
  }

  /** Runs after any earlier job. How it went, well or not, is in `notice`. */
  #job(work: (onProgress: OnProgress) => Promise<string>): Promise<boolean> {
    return this.#inTurn(async () => {
      [this.progress, this.notice] = [{ done: 0, total: 0 }, undefined];
      const notice = await work((done, total) => {
        if (this.progress) this.progress = { done, total };
      }).then(
        (text) => ({ text, failed: false }),
        (error: unknown) => ({ text: `${messageOf(error)} Nothing was added.`, failed: true }),
      );
      await this.refresh();
      [this.progress, this.notice] = [undefined, notice];
      return !notice.failed;
    });
  }

  #import(picker: Picker): Promise<boolean> {
    return this.#job(async (onProgress) =>
      describeImport(await this.library.importFiles(inChunks(picker), onProgress)),
    );
  }

  /** Gives whether they were imported. It never throws: a failure is shown with the files. */
  importFiles(files: Iterable<File>): Promise<boolean> {
    return this.#import(chosen(files));
  }

  importDropped(transfer: DataTransfer): Promise<boolean> {
    return this.#import(dropped(transfer));
  }

  async addSamples(): Promise<void> {
    const picked = Object.entries(sampleFiles).map(([path, text]) => ({
      path,
      file: new File([text], path),
    }));
    if (!(await this.#import(picked))) throw new Error(this.notice?.text);
  }

  linkFolder(handle: FileSystemDirectoryHandle): Promise<boolean> {
    return this.#job(async (onProgress) => {
      await this.library.link(handle, onProgress);
      return `Linked ${handle.name}. Changes reach the disk only when you apply them.`;
    });
  }

  pull({ root }: LinkedFolder): Promise<boolean> {
    return this.#job(
      async (onProgress) =>
        `${counted(await this.library.pull(root, onProgress), 'change')} came in from disk.`,
    );
  }
}
