import { messageOf } from '../core/failure';

/** A handler's view of the call that it answers. */
export interface Caller<Progress = never> {
  signal: AbortSignal;
  report(progress: Progress): void;
}

type Handlers = Record<string, (input: never, caller: Caller<unknown>) => unknown>;
type ProgressOf<Handler extends Handlers[string]> =
  Parameters<Handler>[1] extends Caller<infer Progress> ? Progress : never;

type Request = { id: number; name: string; input: unknown } | { abort: number };
type Answer =
  | { id: number; progress: unknown }
  | { id: number; result: unknown }
  | { id: number; error: string }
  | { alive: string }
  | { fatal: string };

const tell = (answer: Answer) => postMessage(answer);

/** In a worker: answers calls. Progress and results share one channel, so they arrive in order. */
export function answerCalls(handlers: Handlers): void {
  const running = new Map<number, AbortController>();
  onmessage = async ({ data }: MessageEvent<Request>) => {
    if ('abort' in data) return running.get(data.abort)?.abort();
    const { id, name, input } = data;
    const controller = new AbortController();
    running.set(id, controller);
    const report = (progress: unknown) => tell({ id, progress });
    try {
      const result = await handlers[name]?.(input as never, { signal: controller.signal, report });
      tell({ id, result });
    } catch (error) {
      tell({ id, error: messageOf(error) });
    }
    running.delete(id);
  };
  // A worker that the browser ends fires no event, but its locks are let go.
  const alive = crypto.randomUUID();
  void navigator.locks.request(alive, () => new Promise(() => tell({ alive })));
}

/** In a worker: fails every call, now and later. */
export const die = (reason: unknown): void => tell({ fatal: messageOf(reason) });

export class WorkerDied extends Error {}

/** On the page: calls to a worker that runs `answerCalls`. */
export class WorkerLink<Api extends Handlers> {
  private readonly pending = new Map<number, (answer: Answer) => void>();
  private calls = 0;
  private death?: string;

  constructor(
    private readonly worker: Worker,
    private readonly onDeath?: (reason: string) => void,
  ) {
    worker.onerror = (event) => this.end(event.message || 'its worker could not start');
    worker.onmessage = ({ data }: MessageEvent<Answer>) => {
      if ('id' in data) this.pending.get(data.id)?.(data);
      else if ('fatal' in data) this.end(data.fatal);
      else void navigator.locks.request(data.alive, () => this.end('its worker was ended'));
    };
  }

  call<Name extends keyof Api & string>(
    name: Name,
    input: Parameters<Api[Name]>[0],
    { signal, report }: Partial<Caller<ProgressOf<Api[Name]>>> = {},
  ): Promise<Awaited<ReturnType<Api[Name]>>> {
    return new Promise((resolve, reject) => {
      if (this.death !== undefined) throw new WorkerDied(this.death);
      const id = this.calls++;
      const abort = () => this.worker.postMessage({ abort: id });
      this.worker.postMessage({ id, name, input });
      this.pending.set(id, (answer) => {
        if ('progress' in answer) return report?.(answer.progress as never);
        this.pending.delete(id);
        signal?.removeEventListener('abort', abort);
        if ('result' in answer) resolve(answer.result as never);
        else reject('error' in answer ? new Error(answer.error) : new WorkerDied(this.death));
      });
      if (signal?.aborted) abort();
      signal?.addEventListener('abort', abort);
    });
  }

  private end(reason: string): void {
    if (this.death !== undefined) return;
    this.close(reason);
    this.onDeath?.(reason);
  }

  close(reason = 'it was unloaded'): void {
    this.death ??= reason;
    this.worker.terminate();
    for (const settle of this.pending.values()) settle({ fatal: reason });
  }
}
