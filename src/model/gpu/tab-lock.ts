const NAME = 'thimble-gpu';
/** A tab that took the lock after the last request never heard it, so it is repeated. */
const ASK_EVERY_MS = 1000;

/** Lets one tab at a time hold a model on the GPU. */
export class TabLock {
  private readonly channel = new BroadcastChannel(NAME);
  private letGo?: () => void;

  /** `onWanted` is called, again and again, while another tab waits. */
  constructor(onWanted: () => void) {
    this.channel.onmessage = () => this.letGo && onWanted();
  }

  private request(ifAvailable: boolean): Promise<boolean> {
    return new Promise((resolve, reject) => {
      const hold = (lock: Lock | null) => {
        resolve(lock !== null);
        return lock && new Promise<void>((letGo) => (this.letGo = letGo));
      };
      navigator.locks.request(NAME, { ifAvailable }, hold).catch(reject);
    });
  }

  async takeIfFree(): Promise<boolean> {
    return this.letGo !== undefined || this.request(true);
  }

  async take(): Promise<void> {
    const ask = () => this.channel.postMessage('wanted');
    const timer = setInterval(ask, ASK_EVERY_MS);
    ask();
    await this.request(false).finally(() => clearInterval(timer));
  }

  release(): void {
    this.letGo?.();
    this.letGo = undefined;
  }
}
