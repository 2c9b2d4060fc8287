import { dispatchOwn } from '../agent/calls/dispatch';
import type { Audit } from '../agent/control/lineage';
import { noModel } from '../agent/no-model';
import type { Agent } from '../core/agent';
import { entriesOf, memoryLog, succeeded } from '../core/entry';
import type { Call } from '../core/model';
import type { Session } from '../core/session';
import { baseName, type Permission, type Tool } from '../core/tool';

export interface DryRun {
  outcome: Permission | 'invalid';
  /** The call as the rules saw it. */
  call: Call;
  decisions: Audit[];
  /** What the model would be told, if the call failed. */
  error?: string;
}

/** These act only through changes to files, so running them shows which changes they would ask for. */
const CONTAINED = /^(?:(?:write|edit|move|copy|delete)_file|bash|sql)$/;

/** Sends a call through the real dispatcher, as the first of a chat, with nothing changed and nobody asked. */
export async function dryRun(
  { agent, workspace, sandbox }: Pick<Session, 'agent' | 'workspace' | 'sandbox'>,
  call: Call,
): Promise<DryRun> {
  const scripts = agent.definition.tools.flatMap((choice) =>
    typeof choice !== 'string' && choice.kind === 'script' ? [choice.name] : [],
  );
  const inert = (tool: Tool): Tool =>
    CONTAINED.test(baseName(tool)) || scripts.includes(tool.name)
      ? tool
      : { ...tool, run: () => ({ content: '' }) };
  const others = [...(agent.standby ?? []), ...(agent.unselected ?? [])];
  const tested: Agent = { ...agent, tools: agent.tools.map(inert), standby: others.map(inert) };
  const log = memoryLog();
  const session: Session = {
    ...{ log, sandbox, agent: tested },
    model: noModel(4096, 'A test has none.'),
    workspace: { ...workspace, files: { ...workspace.files, apply: () => Promise.resolve([]) } },
    user: { approve: () => Promise.resolve(true), answer: () => Promise.resolve(undefined) },
  };
  const signal = new AbortController().signal;
  const { status, tool, args, content } = await dispatchOwn(session, call, signal, { exact: true });
  const audits = entriesOf(log.entries, 'audit');
  const ruled = audits.some(({ outcome }) => outcome === 'asked the user');
  const asked = audits.filter(({ by }) => by === 'user');
  const byDefault = asked.map(({ subject }) => ({
    by: 'the default',
    subject,
    outcome: 'asked the user',
  }));
  const passed = ruled || asked.length > 0 ? 'ask' : 'allow';
  return {
    outcome: status === 'denied' ? 'deny' : status === 'invalid' ? 'invalid' : passed,
    call: { name: tool, args },
    decisions: [...audits.filter(({ by }) => by !== 'user'), ...(ruled ? [] : byDefault)],
    error: succeeded(status) ? undefined : content,
  };
}
