import { messageOf } from '../../core/failure';

/** Runs what a button asks for, and keeps the reason if it fails. */
export class Attempt {
  problem = $state('');
  busy = $state(false);

  async run(action: () => unknown): Promise<void> {
    [this.problem, this.busy] = ['', true];
    try {
      await action();
    } catch (error) {
      this.problem = messageOf(error);
    } finally {
      this.busy = false;
    }
  }
}
