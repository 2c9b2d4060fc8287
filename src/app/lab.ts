import type { Experiment } from '../lab/experiment';
import { trialKey } from '../lab/experiment';
import type { ExperimentStore } from '../lab/store';
import type { AgentsState } from '../state/agents/agents.svelte';
import type { FilesState } from '../state/files/files.svelte';
import { SuitesState } from '../state/lab/suites.svelte';
import { LabState } from '../state/lab/lab.svelte';
import type { ModelsState } from '../state/models/models.svelte';
import { collection, commit, type Database } from '../storage/database';
import { sandbox } from './sandbox';
import { scratchWorkspace } from './workspace';

function experimentStore(database: Database): ExperimentStore {
  const under = (prefix: string) => IDBKeyRange.bound(prefix, `${prefix}\uffff`);
  const writing = () => database.transaction('runs', 'readwrite', { durability: 'strict' });
  return {
    all: () => database.getAll('runs', under('experiment/')) as Promise<Experiment[]>,
    get: (id) => database.get('runs', `experiment/${id}`),
    transcript: (id, trial) => database.get('runs', `transcript/${id}/${trialKey(trial)}`),
    async put(experiment, transcripts = []) {
      const transaction = writing();
      const { store } = transaction;
      const { id } = experiment;
      await commit(
        transaction,
        store.put(experiment, `experiment/${id}`),
        ...transcripts.map(([trial, log]) => store.put(log, `transcript/${id}/${trialKey(trial)}`)),
      );
    },
    async delete(id) {
      const transaction = writing();
      const { store } = transaction;
      await commit(
        transaction,
        store.delete(`experiment/${id}`),
        store.delete(under(`transcript/${id}/`)),
      );
    },
  };
}

interface Parts {
  database: Database;
  agents: AgentsState;
  models: ModelsState;
  files: FilesState;
}

export async function createLab({ database, agents, models, files }: Parts): Promise<LabState> {
  const lab = new LabState({
    store: experimentStore(database),
    suites: new SuitesState(collection(database, 'suites')),
    bench: {
      model: ({ model, window }) => models.acquire(model, window),
      agent: (source) => agents.resolve(source),
      scratch: scratchWorkspace,
      sandbox,
    },
    models,
    files,
  });
  await lab.refresh();
  return lab;
}
