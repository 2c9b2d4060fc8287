import { currentTurn, entriesOf } from '../../core/entry';
import { messageOf } from '../../core/failure';
import type { Operation } from '../../core/files';
import type { Session } from '../../core/session';
import { baseName, type Tool } from '../../core/tool';
import { excerpt } from '../../core/wording';
import type { Resolved } from '../calls/arguments';
import { secretsOf } from './confine';
import { runHooks } from './hooks';
import { audit, lineage } from './lineage';
import {
  concernsPath,
  describeVerdict,
  judgeFor,
  outrightDenial,
  strictest,
  type Verdict,
} from './rules';
import { redact } from './secrets';
import { spent } from './spending';

export class Denied extends Error {}

/** A call that may run. `approved` and `deferred` name the question that was, or is yet to be, asked. */
export interface Admitted extends Resolved {
  verdict?: Verdict;
  approved?: boolean;
  deferred?: boolean;
}

/** These do nothing but change files, so a question about one waits until the diff is in hand. */
const FILE_TOOLS = ['write_file', 'edit_file', 'move_file', 'copy_file', 'delete_file'];

const PLAN_MODE: Verdict = { action: 'deny', by: 'plan mode' };
const CALLER_READS: Verdict = { action: 'deny', by: 'its caller, which can only read' };

export const isReadOnly = (session: Session): boolean =>
  lineage(session).some(({ log }) => entriesOf(currentTurn(log.entries), 'user')[0]?.readOnly);

/** Why the session may change nothing at all, if that is so. */
export function writingBar(session: Session): Verdict | undefined {
  if (isReadOnly(session)) return PLAN_MODE;
  const onlyReads = ({ agent }: Session) =>
    agent.tools.every(({ effect }) => effect.kind === 'read');
  return lineage(session).slice(1).some(onlyReads) ? CALLER_READS : undefined;
}

function barOn(session: Session, tool: Tool): Verdict | undefined {
  const bar = tool.effect.kind === 'write' && writingBar(session);
  if (bar) return bar;
  return strictest(lineage(session).map(({ agent }) => outrightDenial(agent, tool)));
}

/** The tools that the model may call in this turn. */
export const usableTools = (session: Session): Tool[] =>
  session.agent.tools.filter((tool) => !barOn(session, tool));

function describeCall(session: Session, { tool, args }: Resolved): string {
  const key = tool.keyArgument ?? tool.pathArgument;
  const shown = redact((key && args[key]) ?? args, secretsOf(session));
  return `${tool.name} ${excerpt(typeof shown === 'string' ? shown : JSON.stringify(shown), 160)}`;
}

/** Puts a verdict in the audit trail, and throws if it denies. */
export async function enforce(session: Session, verdict: Verdict, subject: string) {
  const outcome = { allow: 'allowed', ask: 'asked the user', deny: 'denied' }[verdict.action];
  await audit(session, { by: describeVerdict(verdict), subject, outcome });
  if (verdict.action !== 'deny') return;
  if (verdict === PLAN_MODE) {
    throw new Denied('This turn is read-only. Say what you would change instead.');
  }
  const by = verdict.rule ? 'a rule' : verdict.by;
  const fix = verdict.rule?.reason ?? 'Do not try another way; tell the user.';
  throw new Denied(`${excerpt(subject, 80)} is denied by ${by}. ${fix}`);
}

/** Only `session.user` can approve: nothing that a model, file or tool writes is consulted. */
export async function ask(
  session: Session,
  { tool, args }: Resolved,
  request: { reason: string; operations?: readonly Operation[] },
  signal: AbortSignal,
): Promise<void> {
  const approved = await session.user.approve({ tool: tool.name, args, ...request }, signal);
  const outcome = approved ? 'allowed' : 'denied';
  await audit(session, { by: 'user', subject: request.reason, outcome });
  if (!approved) throw new Denied('The user did not allow this. Nothing was changed.');
}

/** Asks once in a chat for each reason. No rule lifts the question. */
export async function confirm(
  session: Session,
  call: Resolved,
  reason: string,
  signal: AbortSignal,
) {
  const allowedBefore = lineage(session)
    .flatMap(({ log }) => entriesOf(log.entries, 'audit'))
    .some(
      ({ by, subject, outcome }) => by === 'user' && subject === reason && outcome === 'allowed',
    );
  if (!allowedBefore) await ask(session, call, { reason }, signal);
}

async function ownPermission(
  session: Session,
  { tool, args }: Resolved,
  signal: AbortSignal,
): Promise<Verdict | undefined> {
  const by = "the tool's permission";
  try {
    const action = (await tool.permissionFor?.(args, session, signal)) ?? tool.permission;
    return action && action !== 'allow' ? { action, by } : undefined;
  } catch (error) {
    signal.throwIfAborted();
    return { action: 'deny', by: `${by}, which failed: ${messageOf(error)}` };
  }
}

/** What decides a call, if anything does. A rule can lift a tool's `ask`, but not its `deny`. */
async function decideCall(session: Session, call: Resolved, signal: AbortSignal) {
  const bar = barOn(session, call.tool);
  if (bar) return bar;
  // The path of a copy is only read. What it writes is judged with the change.
  const copies = baseName(call.tool) === 'copy_file';
  const tool = copies ? { ...call.tool, effect: { kind: 'read' } as const } : call.tool;
  const ruled = await Promise.all(
    lineage(session).map(async (each) =>
      (await judgeFor(each.agent))({ ...call, tool, earlier: () => spent(each).calls }),
    ),
  );
  if (strictest(ruled)?.action === 'deny') return strictest(ruled);
  const own = await ownPermission(session, call, signal);
  return own?.action === 'deny' ? own : strictest(ruled.map((verdict) => verdict ?? own));
}

/** Rules, then hooks, then the user. Throws `Denied` if the call may not run. */
export async function admitCall(
  session: Session,
  call: Resolved,
  signal: AbortSignal,
): Promise<Admitted> {
  const { tool, args } = call;
  const verdict = await decideCall(session, call, signal);
  if (verdict) await enforce(session, verdict, describeCall(session, call));
  const denial = await runHooks(session, { event: 'before_tool', tool, input: { args } }, signal);
  if (denial) throw new Denied(`A hook denied this call. ${denial}`);
  if (verdict?.action !== 'ask') return { ...call, verdict };
  // An edit that fails quotes the file, so it cannot wait if the question is also about reading that.
  const { rule } = verdict;
  const quotes = baseName(tool) === 'edit_file' && rule && concernsPath(rule) && !rule.effect;
  if (FILE_TOOLS.includes(baseName(tool)) && !quotes) return { ...call, verdict, deferred: true };
  const lasting = tool.effect.kind === 'write' && !tool.effect.reversible;
  const reason = `Runs ${tool.name}${lasting ? ', which cannot be undone' : ''}`;
  const why = rule?.reason;
  await ask(session, call, { reason: why ? `${reason}. ${why}` : reason }, signal);
  return { ...call, verdict, approved: true };
}
