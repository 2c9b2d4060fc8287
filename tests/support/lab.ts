import { loadAgent } from '../../src/cli/agent';
import { sandbox } from '../../src/cli/sandbox';
import { scratchWorkspace } from '../../src/cli/workspace';
import { agentSchema } from '../../src/core/agent';
import { combine, newExperiment } from '../../src/lab/experiment';
import { runExperiment } from '../../src/lab/runner';
import { readSuite } from '../../src/lab/tasks/read-suite';
import { noAids } from './design';

/** Strings become UTF-8, and any other value but bytes becomes JSON. */
export const fileSet = (files) =>
  Object.fromEntries(
    Object.entries(files).map(([path, value]) => [
      path,
      value instanceof Uint8Array
        ? value
        : new TextEncoder().encode(typeof value === 'string' ? value : JSON.stringify(value)),
    ]),
  );

/** An agent with no aids, so that each step of a script is one step of the chat. */
export const plainAgent = (fields = {}) =>
  agentSchema.parse({
    name: 'plain',
    tools: ['read_file', 'write_file', 'edit_file', 'delete_file'],
    aids: noAids,
    ...fields,
  });

/** An experiment on some tasks, or on a suite's files. Each `run` goes on from where the last one stopped. */
export function labOn(source, { agents = [plainAgent()], repeats = 1, tools = [] } = {}) {
  const tasks = Array.isArray(source) ? source : readSuite('suite', fileSet(source)).tasks;
  const setups = combine(agents, [{ id: 'scripted', label: 'scripted' }], [4096]);
  const experiment = newExperiment({
    suite: 'suite',
    tasks: tasks.map(({ name }) => name),
    repeats,
    setups,
  });
  async function run(model, { signal = new AbortController().signal, ...options } = {}) {
    const bench = {
      model: async () => model,
      async agent(definition) {
        const agent = await loadAgent(definition, await scratchWorkspace({}));
        return { ...agent, tools: [...agent.tools, ...tools] };
      },
      scratch: scratchWorkspace,
      sandbox,
    };
    const onTrial = ({ trial }) => void experiment.trials.push(trial);
    await runExperiment(experiment, tasks, bench, { signal, onTrial, ...options });
    return experiment.trials;
  }
  return { experiment, tasks, run };
}

const text = (data) => new TextEncoder().encode(data);

/** The files and reply that a task's `solution` describes. */
export function solve({ files, spec: { solution } }) {
  const after = { ...files };
  for (const [from, to] of Object.entries(solution.move ?? {})) {
    after[to] = after[from];
    Reflect.deleteProperty(after, from);
  }
  for (const [path, content] of Object.entries(solution.write ?? {})) after[path] = text(content);
  for (const path of solution.delete ?? []) Reflect.deleteProperty(after, path);
  return { files: after, answer: solution.answer ?? 'Done.' };
}
