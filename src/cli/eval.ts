import { existsSync } from 'node:fs';
import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Agent } from '../core/agent';
import type { Model } from '../core/model';
import { writeCsv } from '../formats/csv';
import { duration } from '../formats/figures';
import { ablate, ablationsOf, type Ablation } from '../lab/ablation';
import type { Bench } from '../lab/bench';
import { combine, newExperiment, pinned, plannedTrials, type Setup } from '../lab/experiment';
import { sameJson } from '../lab/judge/verdict';
import { readRecord, trialRows, type ExperimentRecord } from '../lab/record';
import { runExperiment } from '../lab/runner';
import { compare, summarise } from '../lab/summary';
import type { Finished } from '../lab/trial';
import { connectLlamaServer } from '../model/llama-model';
import { loadAgent } from './agent';
import { comparisonLines, reportLines, trialLine } from './eval-report';
import { loadSuite, type TaskFilter } from './eval-suite';
import { sandbox } from './sandbox';
import { openFolder, scratchWorkspace } from './workspace';

interface EvalOptions extends TaskFilter {
  server: string[];
  agent: string[];
  window: number[];
  repeats: number;
  ablate?: string[] | true;
  jobs: number;
  timeout?: number;
  json?: boolean;
  csv?: boolean;
  transcripts?: boolean;
  save?: string;
  against?: string;
  keep?: string;
}

/** As it would be after saving, without undefined fields. */
const plain = (value: unknown): unknown => JSON.parse(JSON.stringify(value));

async function connect({ server, window }: EvalOptions) {
  const urls = new Map<string, string>();
  for (const url of server) {
    const { id } = await connectLlamaServer(url, Math.max(...window));
    urls.set(urls.has(id) ? `${id} at ${url}` : id, url);
  }
  const models = new Map<string, Promise<Model>>();
  // Only a definition's own files, such as its prompt, are read from here. No task sees this folder.
  const here = openFolder('.');
  const loaded: Agent[] = [];
  const bench: Bench = {
    model({ model, window }, lane) {
      const key = JSON.stringify([model, window, lane]);
      const connection = models.get(key) ?? connectLlamaServer(urls.get(model) ?? '', window);
      models.set(key, connection);
      return connection;
    },
    async agent(source) {
      // A definition alone lacks its package's skills and its secrets, so the loaded agent is reused.
      const known = loaded.find((agent) => sameJson(plain(pinned(agent)), plain(source)));
      if (known) return known;
      const agent = await loadAgent(source, here);
      loaded.push(agent);
      return agent;
    },
    scratch: scratchWorkspace,
    sandbox,
  };
  return { bench, models: [...urls.keys()].map((id) => ({ id, label: id })) };
}

async function withAblations(setups: Setup[], parts: string[] | true, bench: Bench) {
  const [setup] = setups;
  if (!setup || setups.length > 1) throw new Error('--ablate takes one agent, server and window.');
  const { family } = await bench.model(setup, 0);
  const all = ablationsOf(await bench.agent(setup.definition), family);
  if (parts === true) return ablate(setup, all);
  const spellings = ({ kind, name }: Ablation) => [`${kind}s`, name, `${name}.${kind}`];
  const unknown = parts.find((part) => !all.some((one) => spellings(one).includes(part)));
  if (unknown !== undefined) {
    const known = [...new Set(all.flatMap((one) => spellings(one).slice(0, 2)))].join(', ');
    throw new Error(`${unknown} is not on for ${setup.label}. --ablate takes any of: ${known}.`);
  }
  // "examples" is both a kind and an aid, and the aid is the smaller experiment.
  const aids = new Set(all.filter(({ kind }) => kind === 'aid').map(({ name }) => name));
  const means = (part: string, one: Ablation) =>
    aids.has(part) ? one.name === part : spellings(one).includes(part);
  return ablate(
    setup,
    all.filter((one) => parts.some((part) => means(part, one))),
  );
}

const load = async (path: string) => readRecord(await readFile(path, 'utf8'), path);

async function resumed(path: string, planned: ExperimentRecord): Promise<ExperimentRecord> {
  const saved = await load(path);
  const plan = ({ tasks, repeats, setups }: ExperimentRecord) => plain({ tasks, repeats, setups });
  if (sameJson(plan(saved), plan(planned))) return saved;
  throw new Error(`${path} holds a different experiment. Give --save another file.`);
}

async function write(path: string, content: string | Uint8Array) {
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, content);
}

async function save(path: string, record: ExperimentRecord) {
  await write(`${path}.part`, JSON.stringify(record));
  await rename(`${path}.part`, path);
}

async function keepOutcome(root: string, { trial, files }: Finished) {
  const safe = (name: string) => name.replace(/^\.|[^\p{L}\p{N}_.-]+/gu, '_');
  const folder = join(root, safe(trial.setup), safe(trial.task), String(trial.repeat));
  await mkdir(join(folder, 'files'), { recursive: true });
  await write(join(folder, 'reply.txt'), trial.answer);
  for (const [path, data] of Object.entries(files)) await write(join(folder, 'files', path), data);
}

// Text from tasks and models must not be able to drive the terminal.
const printable = (lines: string[]) =>
  lines.map((line) => line.replace(/\p{Cc}/gu, ' ')).join('\n');

export async function evalCommand(source: string, options: EvalOptions): Promise<void> {
  const suite = await loadSuite(source, options);
  const earlier = options.against === undefined ? undefined : await load(options.against);
  const resuming = options.save !== undefined && existsSync(options.save);
  if (options.keep !== undefined && existsSync(options.keep) && !resuming)
    throw new Error(`${options.keep} already exists. Give --keep a new folder.`);
  const { bench, models } = await connect(options);
  const agents = await Promise.all(options.agent.map((name) => bench.agent(name)));
  for (const notice of agents.flatMap(({ notices }) => notices ?? []))
    console.error(printable([notice]));
  const setups = combine(agents.map(pinned), models, options.window);
  const planned = newExperiment({
    suite: suite.name,
    tasks: suite.tasks.map(({ name }) => name),
    repeats: options.repeats,
    setups: options.ablate ? await withAblations(setups, options.ablate, bench) : setups,
  });
  const record: ExperimentRecord =
    options.save && resuming ? await resumed(options.save, planned) : planned;
  if (options.save) await save(options.save, record);

  const stop = new AbortController();
  process.once('SIGINT', () => stop.abort());
  const [total, already, start] = [plannedTrials(record), record.trials.length, Date.now()];
  if (already > 0) console.error(`${already} of ${total} runs are already in ${options.save}.`);
  let saving = Promise.resolve();
  try {
    await runExperiment(record, suite.tasks, bench, {
      ...options,
      signal: stop.signal,
      async onTrial(finished) {
        const done = record.trials.push({ ...finished.trial, entries: finished.entries });
        const left = (((Date.now() - start) / (done - already)) * (total - done)) / 1000;
        const progress = `[${done}/${total}${done < total ? `, ${duration(left)} left` : ''}]`;
        console.error(printable([`${progress} ${trialLine(finished.trial)}`]));
        if (options.keep) await keepOutcome(options.keep, finished);
        const path = options.save;
        if (path) await (saving = saving.then(() => save(path, record)));
      },
    });
  } finally {
    if (record.trials.length > 0) print(record, earlier, options);
  }
  if (stop.signal.aborted) process.exitCode = 130;
}

function print(
  record: ExperimentRecord,
  earlier: ExperimentRecord | undefined,
  options: EvalOptions,
) {
  const summaries = summarise(record).filter(({ tasks }) => tasks > 0);
  const before = earlier ? summarise(earlier) : [];
  const against = summaries.flatMap(({ setup: { label }, trials }) => {
    const other = before.find(({ setup }) => setup.label === label) ?? before[0];
    const title = `${label} against ${other?.setup.label} in ${options.against}`;
    return other ? comparisonLines(title, compare(other.trials, trials)) : [];
  });
  const report = printable(['', ...reportLines(summaries), ...against]);
  (options.json || options.csv ? console.error : console.log)(report);
  if (options.csv) process.stdout.write(writeCsv(trialRows(record.trials)));
  if (!options.json) return;
  const lines = record.trials.map((trial) =>
    JSON.stringify(options.transcripts ? trial : { ...trial, entries: undefined }),
  );
  console.log(`[\n${lines.join(',\n')}\n]`);
}
