import { oneAtATime } from '../core/queue';
import { counted } from '../core/wording';
import { connect, type Caller, type Endpoint } from './channel';
import { limits, TOO_MUCH_OUTPUT } from './limits';
import { inPieces } from './pieces';
import type { PageSide, Source, WorkerSide } from './protocol';

export interface Thread extends Endpoint {
  onCrash(listener: (reason: string) => void): void;
  terminate(): void;
  /** Under Node, whether the thread keeps the program running. */
  hold?(held: boolean): void;
}

export type Spawn = () => Thread | Promise<Thread>;

export interface Task {
  files?: Source;
  signal?: AbortSignal;
  timeoutMs?: number;
  background?: boolean;
  onOutput?(text: string): void;
}

/** WebAssembly memory never shrinks, so a worker that has had no work for this long is let go. */
const IDLE_MS = 300_000;

function after(ms: number, action: () => void) {
  const timer = setTimeout(action, ms);
  if (typeof timer === 'object') timer.unref();
  return timer;
}

const noFiles: Source = {
  list: () => Promise.resolve([]),
  read: () => Promise.reject(new Error('There is no file access here.')),
};

/**
 * One worker that runs one task at a time. It starts on first use, and is replaced after a task
 * that had to be stopped: ending the thread is the only way to stop every kind of endless loop.
 */
export function createLane(spawn: Spawn) {
  let worker: { thread: Thread; call: Caller<WorkerSide> } | undefined;
  let running: { page: PageSide; stop(reason: unknown): void } | undefined;
  const inTurn = oneAtATime();
  let timer: ReturnType<typeof after> | undefined;

  function close(reason: unknown = new Error('Stopped.')) {
    clearTimeout(timer);
    worker?.thread.terminate();
    worker = undefined;
    running?.stop(reason);
  }

  async function start() {
    const thread = await spawn();
    const current = () => worker?.thread === thread;
    thread.onCrash((reason) => current() && close(new Error(reason)));
    const call = connect<WorkerSide>(thread, () => (current() && running?.page) || {});
    return { thread, call };
  }

  function closeAfter(ms: number, advice: string) {
    clearTimeout(timer);
    const reason = `Stopped after ${counted(ms / 1000, 'second')}, the time limit. ${advice}`;
    timer = after(ms, () => close(new Error(reason)));
  }

  async function perform<Value>(task: Task, work: (call: Caller<WorkerSide>) => Promise<Value>) {
    const { files = noFiles, signal, timeoutMs = limits.deadlineMs } = task;
    signal?.throwIfAborted();
    closeAfter(limits.preparationMs, 'Use smaller files.');
    const { thread, call } = (worker ??= await start());
    const abort = () => close(signal?.reason);
    signal?.addEventListener('abort', abort);
    thread.hold?.(!task.background);
    try {
      signal?.throwIfAborted();
      return await new Promise<Value>((resolve, stop) => {
        let room = limits.outputCharacters;
        const page: PageSide = {
          list: () => files.list(),
          readFrom: inPieces(files),
          started: () => closeAfter(timeoutMs, 'Look for an endless loop, or do less at once.'),
          halt: (reason) => close(new Error(reason)),
          output(text) {
            task.onOutput?.(text.slice(0, room));
            if ((room -= text.length) < 0) close(new Error(TOO_MUCH_OUTPUT));
          },
        };
        running = { page, stop };
        work(call).then(resolve, stop);
      });
    } finally {
      running = undefined;
      signal?.removeEventListener('abort', abort);
      thread.hold?.(false);
      clearTimeout(timer);
      if (worker) timer = after(IDLE_MS, close);
    }
  }

  return {
    run<Value>(task: Task, work: (call: Caller<WorkerSide>) => Promise<Value>): Promise<Value> {
      return inTurn(() => perform(task, work));
    },
    close: () => close(),
  };
}
