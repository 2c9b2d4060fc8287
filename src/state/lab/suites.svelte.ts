import type { Collection } from '../../core/collection';
import { zipFiles } from '../../formats/zip';
import { checkSuiteSize, importSuite } from '../../lab/tasks/import-suite';
import { readOutcomeTask } from '../../lab/tasks/read-suite';
import { starterSuite } from '../../lab/tasks/starter';
import { specText, suiteFiles } from '../../lab/tasks/suite-files';
import type { Suite, Task } from '../../lab/tasks/task';
import { freeName } from '../agents/library';

const CHAT_SUITE = 'from chats';

/** The bundled suite and the user's own. */
export class SuitesState {
  readonly starter = starterSuite();
  all = $state.raw<Suite[]>([this.starter]);
  /** The suite of the next experiment. One that was just added to is the likely choice. */
  chosen = $state(this.starter.name);
  /** The task that is open for reading or editing. */
  opened = $state.raw<{ suite: Suite; task: Task; fromChat?: boolean }>();
  readonly textOf = specText;
  readonly #store: Collection<Suite>;

  constructor(store: Collection<Suite>) {
    this.#store = store;
  }

  async refresh(): Promise<void> {
    this.all = [this.starter, ...(await this.#store.all())];
  }

  find(name: string): Suite | undefined {
    return this.all.find((suite) => suite.name === name);
  }

  /** Takes a picked folder, a zip, or loose files of fixtures and cases. It never replaces a suite. */
  async import(picked: File[]): Promise<Suite> {
    checkSuiteSize(picked);
    const pathOf = (file: File) => file.webkitRelativePath || file.name;
    const files = await Promise.all(
      picked.map(async (file) => [pathOf(file), new Uint8Array(await file.arrayBuffer())] as const),
    );
    const { name, tasks } = importSuite(
      files[0]?.[0].split('/')[0] ?? 'The folder',
      Object.fromEntries(files),
    );
    await this.refresh();
    const suite = await this.#save({ name: freeName(name, (taken) => this.find(taken)), tasks });
    this.chosen = suite.name;
    return suite;
  }

  zip(suite: Suite): Uint8Array<ArrayBuffer> {
    return zipFiles(suiteFiles(suite));
  }

  async remove({ name }: Suite): Promise<void> {
    await this.#store.delete(name);
    await this.refresh();
  }

  async addFromChat(draft: Task): Promise<void> {
    const tasks = (await this.#store.get(CHAT_SUITE))?.tasks ?? [];
    const task = {
      ...draft,
      name: freeName(draft.name, (taken) => tasks.some(({ name }) => name === taken)),
    };
    const suite = await this.#save({ name: CHAT_SUITE, tasks: [...tasks, task] });
    this.chosen = suite.name;
    this.opened = { suite, task, fromChat: true };
  }

  /** Throws, and keeps the task as it was, if `text` is not a valid task.json. */
  async editTask(suite: Suite, task: Task, text: string): Promise<void> {
    await this.#replace(suite, task, [readOutcomeTask(task.name, text, task.files, 'task.json')]);
  }

  async removeTask(suite: Suite, task: Task): Promise<void> {
    await this.#replace(suite, task, []);
  }

  async #replace(shown: Suite, { name }: Task, replacement: Task[]) {
    // Another tab may have added a task since this one read the suite.
    const suite = (await this.#store.get(shown.name)) ?? shown;
    const tasks = suite.tasks.flatMap((task) => (task.name === name ? replacement : task));
    await (tasks.length > 0 ? this.#save({ ...suite, tasks }) : this.remove(suite));
  }

  async #save(suite: Suite): Promise<Suite> {
    await this.#store.put(suite.name, suite);
    await this.refresh();
    return suite;
  }
}
