import type { Agent } from '../../core/agent';
import type { Entry } from '../../core/entry';
import type { Model } from '../../core/model';
import { loadEngine, type ChatPorts } from './ports';

/** The rest after each round is many times the round itself, so that typing stays quick among many files. */
const restAfter = (ms: number) => Math.min(1500, Math.max(400, 20 * ms));

export interface Upcoming {
  entries: readonly Entry[];
  draft: string;
  readOnly: boolean;
  agent: Promise<Agent>;
  model: Model;
}

/** Has the model read the next prompt while it is still being typed. */
export class ChatWarmer {
  readonly #ports: ChatPorts;
  #next?: Upcoming;
  #last?: Upcoming;
  #running = false;
  #stop = new AbortController();

  constructor(ports: ChatPorts) {
    this.#ports = ports;
  }

  track(upcoming: Upcoming): void {
    const { model, draft, entries } = upcoming;
    const remote = this.#ports.models.servers.find(model.id) !== undefined;
    // Looking at another chat must not push this one out of the cache.
    if (!draft.trim() && (remote || model === this.#last?.model)) return this.stop();
    // A server is sent no file for the sake of a message that may never be sent.
    if (remote && entries === this.#last?.entries && model === this.#last.model) return;
    this.#next = remote ? { ...upcoming, draft: '' } : upcoming;
    void this.#run();
  }

  stop(): void {
    this.#next = undefined;
    this.#stop.abort();
  }

  async #run() {
    if (this.#running) return;
    this.#running = true;
    while (this.#next) {
      [this.#last, this.#next, this.#stop] = [this.#next, undefined, new AbortController()];
      const start = performance.now();
      // Whatever fails here fails again, and is told, when the message is sent.
      await this.#warm(this.#last, this.#stop.signal).catch(() => undefined);
      await new Promise((resolve) => setTimeout(resolve, restAfter(performance.now() - start)));
    }
    this.#running = false;
  }

  async #warm({ agent, model, ...message }: Upcoming, signal: AbortSignal) {
    const { files, sandbox } = this.#ports;
    const setting = { agent: await agent, model, workspace: files.workspace, sandbox };
    await (await loadEngine()).warmTurn(setting, message, signal);
  }
}
