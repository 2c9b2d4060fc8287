import { messageOf } from '../../core/failure';

/** An action that a button starts: whether it runs, and why it last failed. */
export class Attempt {
  busy = $state(false);
  error = $state<string>();

  async run(work: () => Promise<unknown>): Promise<void> {
    [this.busy, this.error] = [true, undefined];
    try {
      await work();
    } catch (error) {
      this.error = messageOf(error);
    }
    this.busy = false;
  }
}
