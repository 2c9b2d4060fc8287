import { findTool } from '../agent/calls/arguments';
import { runTurn } from '../agent/turn';
import { measure } from '../context/meter';
import { agentSchema, type Agent } from '../core/agent';
import { isWebTool, toolNameOf } from '../core/custom-tool';
import { entriesOf, lastReply, memoryLog, type Entry, type ExitReason } from '../core/entry';
import type { Model } from '../core/model';
import type { Session, User } from '../core/session';
import type { Tool } from '../core/tool';
import { switchOff } from './ablation';
import type { Bench } from './bench';
import { diagnose } from './diagnose';
import type { Slot, Trial } from './experiment';
import { judge, snapshot } from './judge/judge';
import { metricsOf } from './metrics';
import { caseTools } from './tasks/case-tools';
import type { FileSet, Task } from './tasks/task';

export interface Finished {
  trial: Trial;
  entries: readonly Entry[];
  /** The files as the agent left them. */
  files: FileSet;
}

export interface TrialOptions {
  signal: AbortSignal;
  /** Seconds that a turn may take. */
  timeout?: number;
  onEntry?(entries: readonly Entry[]): void;
}

const CASE_PROMPT = 'You are a helpful assistant.';

const reachesOut = ({ definition }: Agent, tool: string) =>
  definition.tools.some(
    (choice) =>
      toolNameOf(choice) === tool &&
      (isWebTool(choice) || (typeof choice !== 'string' && choice.kind === 'mcp')),
  );

/** Allows all that stays in the throwaway workspace. What reaches a real server needs a real yes. */
const nobody = (agents: readonly Agent[]): User => ({
  approve: ({ tool }) => Promise.resolve(!agents.some((agent) => reachesOut(agent, tool))),
  answer: () => Promise.resolve(undefined),
});

async function agentFor(task: Task, { setup, repeat }: Slot, bench: Bench): Promise<Agent> {
  const { name, aids, tools, sampling } = setup.definition;
  // A prompt that was written for other tools would only mislead.
  const agent = await bench.agent(
    task.format === 'case' && tools.length > 0
      ? agentSchema.parse({ name, aids, sampling, system_prompt: CASE_PROMPT })
      : setup.definition,
  );
  // With one seed, every repeat would be the same run.
  const seed = sampling.seed === undefined ? undefined : sampling.seed + repeat - 1;
  const definition = { ...agent.definition, sampling: { ...sampling, seed } };
  if (task.format === 'case') return { ...agent, definition, tools: caseTools(task.spec) };
  const denied = task.format === 'fixture' ? (task.spec.tools_deny ?? []) : [];
  const allowed = (tool: Tool) => !denied.some((name) => findTool([tool], name));
  return {
    ...agent,
    definition,
    tools: agent.tools.filter(allowed),
    standby: agent.standby?.filter(allowed),
  };
}

/** Runs one task in a workspace of its own, and judges it. Throws if `signal` aborts. */
export async function runTrial(
  task: Task,
  slot: Slot,
  model: Model,
  bench: Bench,
  options: TrialOptions,
): Promise<Finished> {
  const { setup, repeat } = slot;
  const agent = switchOff(await agentFor(task, slot, bench), setup.without);
  const { fixed } = (await measure([], agent, model)).meter;
  const called = new AbortController();
  const log = memoryLog((entry) => {
    if (task.format === 'case' && entry.type === 'result') called.abort();
    options.onEntry?.(log.entries);
  });
  const workspace = await bench.scratch(task.files);
  try {
    const involved = [agent];
    const session: Session = {
      log,
      agent,
      model,
      workspace,
      sandbox: bench.sandbox,
      user: nobody(involved),
      async summon(name) {
        const other = await bench.agent(name);
        involved.push(other);
        return { agent: other, model };
      },
    };
    const start = performance.now();
    let ended: ExitReason = 'answered';
    for (const turn of task.turns) {
      const deadline = options.timeout ? [AbortSignal.timeout(options.timeout * 1000)] : [];
      ended = await runTurn(
        session,
        turn,
        AbortSignal.any([options.signal, called.signal, ...deadline]),
      );
      options.signal.throwIfAborted();
      if (ended === 'stopped') ended = called.signal.aborted ? 'answered' : 'time_limit';
      if (ended === 'model_failed') break;
    }
    const seconds = Math.round(performance.now() - start) / 1000;
    // Being cut short at its first call is how a case should end.
    const entries = log.entries.map((entry) =>
      entry.type === 'end' && called.signal.aborted ? { ...entry, reason: ended } : entry,
    );
    const answer = lastReply(entries).trim();
    const files = await snapshot(workspace.files);
    const tools = [...agent.tools, ...(agent.standby ?? [])];
    const verdict = await judge(task, { entries, answer, files, tools }, bench.sandbox);
    // A model that never replied has called nothing, which is not the same as choosing not to.
    if (ended === 'model_failed')
      verdict.failures.unshift(`The model failed: ${entriesOf(entries, 'end').at(-1)?.notice}`);
    const passed = verdict.failures.length === 0;
    const trial: Trial = {
      task: task.name,
      passed,
      setup: setup.label,
      agent: agent.definition.name,
      model: model.id,
      window: model.window,
      repeat,
      kind: task.kind,
      level: task.level,
      failures: verdict.failures,
      ...(!passed && diagnose(entries, ended, verdict, tools)),
      ended,
      answer,
      strayChanges: verdict.strayChanges ?? [],
      expectedCalls: verdict.expectedCalls,
      ...metricsOf(entries, fixed),
      seconds,
    };
    return { trial, entries, files };
  } finally {
    await workspace.close();
  }
}
