const NAME = 'thimble-gpu';
/** A tab that took the lock after the last request never heard it, so it is repeated. */
const ASK_EVERY_MS = 1000;
/** After a reload, the page before this one may hold the lock for a moment longer. */
const GRACE_MS = 1000;

/** Lets one tab at a time hold a model on the GPU. */
export class TabLock {
  private readonly channel = new BroadcastChannel(NAME);
  private letGo?: () => void;

  /** `onWanted` is called, again and again, while another tab waits. */
  constructor(onWanted: () => void) {
    this.channel.onmessage = () => this.letGo && onWanted();
  }

  private request(signal?: AbortSignal): Promise<boolean> {
    return new Promise((resolve, reject) => {
      const hold = () => {
        resolve(true);
        return new Promise<void>((letGo) => (this.letGo = letGo));
      };
      navigator.locks
        .request(NAME, { signal }, hold)
        .catch((error: unknown) => (signal?.aborted ? resolve(false) : reject(error)));
    });
  }

  async takeIfFree(): Promise<boolean> {
    return this.letGo !== undefined || this.request(AbortSignal.timeout(GRACE_MS));
  }

  async take(): Promise<void> {
    const ask = () => this.channel.postMessage('wanted');
    const timer = setInterval(ask, ASK_EVERY_MS);
    ask();
    await this.request().finally(() => clearInterval(timer));
  }

  release(): void {
    this.letGo?.();
    this.letGo = undefined;
  }
}
