import { succeeded, type EntryOf } from '../../core/entry';
import { messageOf } from '../../core/failure';
import type { Change } from '../../core/files';
import { noUsage, type Call } from '../../core/model';
import type { Session } from '../../core/session';
import { NoAnswer } from '../../core/tool';
import { findTool, resolveCall, type Resolved } from './arguments';
import { confine, secretsOf, unlogged } from '../control/confine';
import { admitCall, Denied } from '../control/gate';
import { runHooks } from '../control/hooks';
import { chatLimit, OutOfTime } from '../control/limits';
import { refined } from './refine';
import { fitResult } from './result-size';
import { runCall, unlessStopped } from './run-call';
import { redact } from '../control/secrets';
import { spentByChildren } from '../control/spending';

type Outcome = Omit<EntryOf<'result'>, 'type' | 'at'>;
type Answer = Pick<Outcome, 'status' | 'content' | 'details' | 'keep'>;

interface Options {
  /** For the exit tool, which runs because a limit was reached. */
  pastLimits?: boolean;
  /** The arguments are the user's own, and are not refined. */
  exact?: boolean;
}

/** How far a call got, which decides what a failure means. */
interface Attempt {
  call?: Resolved;
  started?: boolean;
  changes: Change[];
}

/** Runs one call and logs its result. Whatever goes wrong with the call becomes that result. */
export async function dispatch(
  unconfined: Session,
  call: Call,
  signal: AbortSignal,
  options: Options = {},
): Promise<Outcome> {
  const session = confine(unconfined);
  const attempt: Attempt = { changes: [] };
  const answer = await answerCall(session, call, attempt, signal, options).catch((error: unknown) =>
    failure(error, attempt, signal),
  );
  const { tool, args = call.args } = attempt.call ?? {};
  const secrets = secretsOf(session);
  const seen = await reviewed(session, attempt, answer, signal);
  const record = unlogged(session);
  const outcome: Outcome = {
    tool: tool?.name ?? findTool(session.agent.tools, call.name)?.name ?? call.name,
    args: redact(args, secrets),
    ...seen,
    ...(await fitResult(session, tool, redact(seen.content, secrets))),
    ...(attempt.changes.length > 0 && { changes: [...attempt.changes] }),
    ...(record.waitedMs > 0 && { waitedMs: record.waitedMs }),
    ...(record.children.length > 0 && { delegated: spentByChildren(session) }),
  };
  await session.log.append({ type: 'result', ...outcome });
  record.waitedMs = 0;
  record.children = [];
  return outcome;
}

/** Logs a call that no model wrote as a step of its own, and dispatches it. */
export async function dispatchOwn(
  unconfined: Session,
  call: Call,
  signal: AbortSignal,
  options?: Options,
): Promise<Outcome> {
  const session = confine(unconfined);
  const step = { text: '', calls: [call], usage: noUsage, promptTokens: 0 };
  await session.log.append({ type: 'assistant', ...step });
  return dispatch(session, call, signal, options);
}

async function answerCall(
  session: Session,
  call: Call,
  attempt: Attempt,
  signal: AbortSignal,
  { pastLimits, exact }: Options,
): Promise<Answer> {
  const { tools, standby = [], denied = [] } = session.agent;
  // A denied tool is refused as such, but is never suggested.
  const known = findTool([...tools, ...standby, ...denied], call.name);
  attempt.call = resolveCall(known ? [known] : tools, call);
  signal.throwIfAborted();
  const limit = !pastLimits && chatLimit(session);
  if (limit) throw new Denied(`Not run. ${limit.notice}`);
  if (!exact) attempt.call = await refined(session, attempt.call, signal);
  const admitted = await unlessStopped(admitCall(session, attempt.call, signal), signal);
  const { tool, args } = admitted;
  signal.throwIfAborted();
  if (tool.effect.kind === 'write') await session.log.append({ type: 'started', tool: tool.name });
  attempt.started = true;
  session.onActivity?.({ type: 'tool', name: tool.name, args });
  const { content, note, details } = await runCall(session, admitted, attempt.changes, signal);
  return {
    status: note ? 'note' : 'ok',
    content,
    ...(details && { details }),
    ...(tool.keep && { keep: true }),
  };
}

function failure(error: unknown, { call, started }: Attempt, signal: AbortSignal): Answer {
  if (!call) return { status: 'invalid', content: `Error: ${messageOf(error)}` };
  const stop = signal.reason instanceof OutOfTime ? signal.reason.message : 'Stopped by the user.';
  const cause = signal.aborted ? stop : messageOf(error).replace(/^Error: /, '');
  const { effect } = call.tool;
  const lasting = started && effect.kind === 'write' && !effect.reversible;
  if (lasting && (signal.aborted || error instanceof NoAnswer)) {
    const content = `Error: ${cause} The call may have taken effect. Check before repeating it.`;
    return { status: 'unknown', content };
  }
  return { status: error instanceof Denied ? 'denied' : 'error', content: `Error: ${cause}` };
}

/** Shows the answer to the hooks. A withheld result keeps its status, since the call did run. */
async function reviewed(
  session: Session,
  { call }: Attempt,
  answer: Answer,
  signal: AbortSignal,
): Promise<Answer> {
  const { status } = answer;
  const event = succeeded(status) ? 'after_tool' : 'tool_failure';
  const content = redact(answer.content, secretsOf(session));
  const input = { args: call?.args ?? {}, status, content };
  const denial = await runHooks(session, { event, tool: call?.tool, input }, signal).catch(() =>
    event === 'after_tool' ? 'It was stopped before it could look.' : undefined,
  );
  if (!denial) return answer;
  return { status, content: `The call ran, but a hook withheld its result. ${denial}` };
}
