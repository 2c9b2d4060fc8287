import { messageOf } from '../../core/failure';
import type { Model, ModelProgress, Prompt } from '../../core/model';
import type { Listing, Seat } from '../../core/model-host';
import { oneAtATime } from '../../core/queue';
import { stoppable } from '../stoppable';
import { WorkerDied, WorkerLink } from '../worker-calls';
import type { GpuApi } from './gpu-worker';
import { TabLock } from './tab-lock';

/** The GPU is handed to another tab only after this long unused, so not between a turn's steps. */
const IDLE_MS = 2000;

type Link = WorkerLink<GpuApi>;

function explain({ label }: Listing, reason: string): string {
  return /lost|memory|allocat|was ended/i.test(reason)
    ? `${label} stopped (${reason}). The GPU probably ran out of memory: close other tabs that ` +
        'use it, or pick a smaller window or model on the Models page.'
    : `${label} could not run (${reason}). Verify its files on the Models page, or pick another model.`;
}

/** Tools carry functions and schemas may be reactive proxies, and neither can cross to a worker. */
const plain = <Value>(value: Value): Value => JSON.parse(JSON.stringify(value)) as Value;

const sendable = (prompt: Prompt): Prompt => ({
  ...prompt,
  tools: prompt.tools.map(({ name, description, schema, example }) =>
    plain({ name, description, schema, example }),
  ),
});

/** The one model on the GPU. A model that it hands out loads itself again whenever it has to. */
export class GpuSeat {
  private seated?: { key: string; link: Link; model: Model };
  /** One change of model at a time, and never under a call. */
  private readonly change = oneAtATime();
  private readonly working = new Set<Promise<unknown>>();
  private usedAt = 0;
  private readonly lock = new TabLock(() => {
    if (this.seated && !this.working.size && performance.now() - this.usedAt > IDLE_MS)
      this.vacate({ kind: 'elsewhere' });
  });

  constructor(private readonly report: (seat: Seat) => void) {}

  private vacate(seat: Seat): void {
    this.seated?.link.close();
    this.seated = undefined;
    this.lock.release();
    this.report(seat);
  }

  private async seat(listing: Listing, window: number) {
    const { id, build } = listing;
    const key = `${build} ${window}`;
    if (this.seated?.key === key) return this.seated;
    await Promise.allSettled(this.working);
    this.seated?.link.close();
    this.seated = undefined;
    if (!(await this.lock.takeIfFree())) {
      this.report({ kind: 'waiting' });
      await this.lock.take();
    }
    const report = (progress: number) => this.report({ kind: 'loading', id, progress });
    const fail = (reason: string) =>
      this.vacate({ kind: 'failed', id, message: explain(listing, reason) });
    report(0);
    const worker = new Worker(new URL('./gpu-worker.ts', import.meta.url), { type: 'module' });
    const link: Link = new WorkerLink(worker, fail);
    try {
      const traits = await link.call('load', { id, build, window }, { report });
      const model = { id, window, ...traits, ...this.methods(listing, window, key) };
      this.seated = { key, link, model };
      this.usedAt = performance.now();
      this.report({ kind: 'ready', model });
      return this.seated;
    } catch (error) {
      link.close();
      fail(messageOf(error));
      throw new Error(explain(listing, messageOf(error)), { cause: error });
    }
  }

  private methods(listing: Listing, window: number, key: string) {
    const use = async <Result>(
      work: (link: Link) => Promise<Result>,
      retry = true,
    ): Promise<Result> => {
      const { call } = await this.change(async () => {
        const call = work((await this.seat(listing, window)).link);
        this.working.add(call);
        return { call };
      });
      try {
        return await call;
      } catch (error) {
        if (!(error instanceof WorkerDied)) throw error;
        if (!retry) throw new Error(explain(listing, error.message), { cause: error });
      } finally {
        this.working.delete(call);
        this.usedAt = performance.now();
      }
      return use(work, false);
    };

    const respond: Model['respond'] = async (request, signal, onProgress) => {
      const input = { ...plain({ ...request, prompt: null }), prompt: sendable(request.prompt) };
      let shown = '';
      let started = false;
      const answer = use((link) => {
        // A reply that is written again after a crash does not show its start twice.
        let written = '';
        started = true;
        const report = (progress: ModelProgress) => {
          if (progress.type !== 'token') return onProgress?.(progress);
          written += progress.text;
          const text = written.slice(shown.length);
          shown += text;
          onProgress?.({ ...progress, text });
        };
        return link.call('respond', input, { signal, report }).finally(() => (started = false));
      });
      return stoppable(answer, signal, () => started);
    };

    return {
      respond,
      count: (text: string) => use((link) => link.call('count', text)),
      measure: (prompt: Prompt) => use((link) => link.call('measure', sendable(prompt))),
      render: (prompt: Prompt) => use((link) => link.call('render', sendable(prompt))),
      warm: (prompt: Prompt) => {
        if (this.seated?.key === key)
          this.seated.link.call('warm', sendable(prompt)).catch(() => {});
      },
    };
  }

  load(listing: Listing, window: number, ifFree = false): Promise<Model | undefined> {
    return this.change(async () => {
      if (!ifFree || (await this.lock.takeIfFree()))
        return (await this.seat(listing, window)).model;
      this.report({ kind: 'elsewhere' });
      return undefined;
    });
  }

  unload(): Promise<void> {
    return this.change(async () => {
      await Promise.allSettled(this.working);
      this.vacate({ kind: 'empty' });
    });
  }
}
