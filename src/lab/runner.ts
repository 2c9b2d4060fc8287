import type { Bench } from './bench';
import { remaining, type Experiment, type Slot } from './experiment';
import type { Task } from './tasks/task';
import { runTrial, type Finished, type TrialOptions } from './trial';

interface RunOptions extends TrialOptions {
  /** How many tasks run at once. */
  jobs?: number;
  onStart?(slot: Slot): void;
  onTrial(finished: Finished): void | Promise<void>;
}

const MODEL_FAILURES_IN_A_ROW = 3;

/**
 * Runs what is left of an experiment. It resolves early when `signal` aborts. A model that keeps
 * failing halts it with an error, and those runs are left to do, so that they spoil no score.
 */
export async function runExperiment(
  experiment: Experiment,
  tasks: readonly Task[],
  bench: Bench,
  options: RunOptions,
): Promise<void> {
  const queue = remaining(experiment);
  const byName = new Map(tasks.map((task) => [task.name, task]));
  const halt = new AbortController();
  const signal = AbortSignal.any([options.signal, halt.signal]);
  const held: Finished[] = [];
  let modelWorks = experiment.trials.length > 0;
  const modelFailure = () => new Error(held.at(-1)?.trial.failures[0]);
  const release = async () => {
    for (const finished of held.splice(0)) await options.onTrial(finished);
  };

  async function work(lane: number) {
    for (let slot = queue.shift(); slot && !signal.aborted; slot = queue.shift()) {
      const task = byName.get(slot.task);
      if (!task) throw new Error(`${experiment.suite} no longer has the task ${slot.task}.`);
      options.onStart?.(slot);
      const attempt = async () =>
        runTrial(task, slot, await bench.model(slot.setup, lane), bench, { ...options, signal });
      let finished = await attempt();
      // A lost GPU, or a chat that loaded another model meanwhile, is no fault of the agent.
      if (finished.trial.ended === 'model_failed') finished = await attempt();
      held.push(finished);
      if (finished.trial.ended !== 'model_failed') {
        modelWorks = true;
        await release();
      } else if (held.length >= MODEL_FAILURES_IN_A_ROW) throw modelFailure();
    }
  }

  const lanes = Array.from({ length: options.jobs ?? 1 }, (_, lane) => lane);
  await Promise.all(lanes.map((lane) => work(lane).catch((error: unknown) => halt.abort(error))));
  if (options.signal.aborted) return;
  halt.signal.throwIfAborted();
  if (held.length > 0 && !modelWorks) throw modelFailure();
  await release();
}
