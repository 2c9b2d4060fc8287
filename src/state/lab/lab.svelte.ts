import type { AgentDefinition } from '../../core/agent';
import { entriesOf, type Entry } from '../../core/entry';
import { messageOf } from '../../core/failure';
import { counted } from '../../core/wording';
import { writeCsv } from '../../formats/csv';
import { ablate, ablationsOf, type Ablation } from '../../lab/ablation';
import type { Bench } from '../../lab/bench';
import {
  combine,
  newExperiment,
  pinned,
  plannedTrials,
  type Experiment,
  type Slot,
  type Trial,
} from '../../lab/experiment';
import { readRecord, trialRows } from '../../lab/record';
import { runExperiment } from '../../lab/runner';
import type { ExperimentStore } from '../../lab/store';
import { summarise } from '../../lab/summary';
import { taskFromChat } from '../../lab/tasks/from-chat';
import type { FilesState } from '../files/files.svelte';
import type { SuitesState } from './suites.svelte';
import type { ModelsState } from '../models/models.svelte';

export interface Plan {
  suite: string;
  tasks: string[];
  agents: AgentDefinition[];
  models: { id: string; label: string }[];
  windows: number[];
  repeats: number;
}

interface Ports {
  store: ExperimentStore;
  suites: SuitesState;
  bench: Bench;
  models: ModelsState;
  files: FilesState;
}

const CHECK = { agent: 'files', window: 4096 };

export class LabState {
  /** Newest first. */
  experiments = $state.raw<Experiment[]>([]);
  openedId = $state<string>();
  /** The next experiment's settings, which wait here while an agent is edited. */
  readonly form = $state({ filter: '', repeats: 1, agents: ['files'], windows: [4096] });
  running = $state.raw<{ id: string; slot?: Slot; entries: readonly Entry[] }>();
  /** Why the last experiment halted. */
  halted = $state.raw<{ id: string; reason: string }>();
  readonly suites: SuitesState;
  readonly #ports: Ports;
  #stop = new AbortController();

  constructor(ports: Ports) {
    this.#ports = ports;
    this.suites = ports.suites;
  }

  async refresh(): Promise<void> {
    await this.suites.refresh();
    this.experiments = (await this.#ports.store.all()).sort((a, b) => b.started - a.started);
  }

  /** With `parts`, the first setup is run again with each part of those kinds switched off. */
  async start(plan: Plan, parts?: Ablation['kind'][]): Promise<void> {
    const { bench, models } = this.#ports;
    for (const { id, label } of plan.models) {
      const most = (models.servers.find(id) ?? models.library.find(id))?.maxWindow ?? Infinity;
      if (plan.windows.some((window) => window > most))
        throw new Error(
          `${label} holds at most ${counted(most, 'token')}. Untick the larger windows.`,
        );
    }
    const agents = await Promise.all(plan.agents.map((definition) => bench.agent(definition)));
    let setups = combine(agents.map(pinned), plan.models, plan.windows);
    const [first] = setups;
    if (parts && first) {
      const [agent, model] = [await bench.agent(first.definition), await bench.model(first, 0)];
      const ablations = ablationsOf(agent, model.family).filter(({ kind }) => parts.includes(kind));
      if (ablations.length === 0) throw new Error(`${first.label} has none of those parts on.`);
      setups = ablate(first, ablations);
    }
    const { suite, tasks, repeats } = plan;
    await this.resume(await this.#add(newExperiment({ suite, tasks, repeats, setups })));
  }

  /** Runs the starter suite on a model and gives its score to the picker. Throws if the run halts. */
  async checkModel(id: string): Promise<void> {
    const { name, tasks } = this.suites.starter;
    const { definition } = await this.#ports.bench.agent(CHECK.agent);
    const setups = combine([definition], [{ id, label: id }], [CHECK.window]);
    const plan = { suite: name, tasks: tasks.map((task) => task.name), repeats: 1, setups };
    const experiment = await this.#add({ ...newExperiment(plan), check: true });
    await this.resume(experiment);
    if (this.halted?.id === experiment.id) throw new Error(this.halted.reason);
  }

  /** Runs what is left of an experiment. What goes wrong is told in `halted`. */
  async resume({ id }: Experiment): Promise<void> {
    this.halted = undefined;
    try {
      await navigator.locks.request('thimble-lab', { ifAvailable: true }, (lock) => {
        if (!lock) throw new Error('Another experiment is running, perhaps in another tab.');
        return this.#run(id).finally(() => (this.running = undefined));
      });
    } catch (error) {
      this.halted = { id, reason: messageOf(error) };
    }
  }

  stop(): void {
    this.#stop.abort();
  }

  async remove({ id }: Experiment): Promise<void> {
    await this.#ports.store.delete(id);
    this.experiments = this.experiments.filter((experiment) => experiment.id !== id);
  }

  transcript({ id }: Experiment, trial: Trial): Promise<Entry[] | undefined> {
    return this.#ports.store.transcript(id, trial);
  }

  async toJson(experiment: Experiment): Promise<string> {
    const trials = await Promise.all(
      experiment.trials.map(async (trial) => ({
        ...trial,
        entries: await this.transcript(experiment, trial),
      })),
    );
    return JSON.stringify({ ...experiment, trials });
  }

  toCsv({ trials }: Experiment): string {
    // Without the mark, Excel reads UTF-8 as a legacy encoding.
    return `\ufeff${writeCsv(trialRows(trials))}`;
  }

  /** Opens an experiment that was exported here or saved by `thimble eval`. */
  async import(file: File): Promise<void> {
    const record = readRecord(await file.text(), file.name);
    const runs = record.trials.map(({ entries, ...trial }) => ({ trial, entries }));
    const experiment = {
      ...record,
      id: crypto.randomUUID(),
      trials: runs.map(({ trial }) => trial),
      imported: true,
    };
    await this.#ports.store.put(
      experiment,
      runs.flatMap(({ trial, entries }) => (entries ? [[trial, entries]] : [])),
    );
    this.#show(experiment);
    this.openedId = experiment.id;
  }

  /** Adds the chat to the suite "from chats", and opens the task so that its checks can be corrected. */
  async taskFromChat(entries: readonly Entry[]): Promise<void> {
    const { files } = this.#ports;
    const revisions = await Promise.all(
      entriesOf(entries, 'user').map(({ turn }) => files.revisions(turn)),
    );
    await this.suites.addFromChat(
      await taskFromChat(entries, files.workspace.files, revisions.flat()),
    );
    this.openedId = undefined;
  }

  async #add(draft: Experiment): Promise<Experiment> {
    if (this.running)
      throw new Error('An experiment is running. Stop it in the lab, or wait for it.');
    const experiment = $state.snapshot(draft) as Experiment;
    await this.#ports.store.put(experiment);
    this.#show(experiment);
    this.openedId = experiment.id;
    return experiment;
  }

  #show(experiment: Experiment) {
    const others = this.experiments.filter(({ id }) => id !== experiment.id);
    this.experiments = [experiment, ...others].sort((a, b) => b.started - a.started);
  }

  async #run(id: string) {
    const { store, bench, models } = this.#ports;
    this.#stop = new AbortController();
    this.running = { id, entries: [] };
    // Another tab may have taken it further.
    const stored = await store.get(id);
    if (!stored) throw new Error('This experiment has been deleted.');
    let experiment = stored;
    this.#show(experiment);
    const suite = this.suites.find(experiment.suite);
    if (!suite) throw new Error(`The suite ${experiment.suite} is gone. Import it again to go on.`);
    await runExperiment(experiment, suite.tasks, bench, {
      signal: this.#stop.signal,
      onStart: (slot) => (this.running = { id, slot, entries: [] }),
      onEntry: (entries) =>
        (this.running = { id, slot: this.running?.slot, entries: [...entries] }),
      onTrial: async ({ trial, entries }) => {
        experiment = { ...experiment, trials: [...experiment.trials, trial] };
        await store.put(experiment, [[trial, entries]]);
        this.#show(experiment);
      },
    });
    const [summary] = summarise(experiment);
    if (experiment.check && summary && experiment.trials.length === plannedTrials(experiment)) {
      const { setup, solved, tasks, tokensPerSecond } = summary;
      await models.recordCheck(setup.model, { solved, total: tasks, tokensPerSecond });
    }
  }
}
