import { budgetFor } from '../context/budget';
import { overrun, page, type Allowance } from '../context/paging';
import { savedPath, savedText } from '../context/saved';
import { currentTurn, entriesOf, type EntryOf } from '../core/entry';
import { messageOf } from '../core/failure';
import type { Change } from '../core/files';
import type { Call } from '../core/model';
import type { Session } from '../core/session';
import type { Tool, ToolContext } from '../core/tool';
import { resolveCall, type Resolved } from './arguments';
import { admitCall, admitChange, Denied } from './gate';
import { runTurn } from './turn';

type Outcome = Omit<EntryOf<'result'>, 'type' | 'at'>;

/** Delegated work is undone with the turn that asked for it. */
const journalTurn = (session: Session): string =>
  session.parent
    ? journalTurn(session.parent)
    : (entriesOf(currentTurn(session.log.entries), 'user')[0]?.turn ?? crypto.randomUUID());

function allowanceFor({ model, agent }: Session, tool?: Tool): Allowance {
  const { resultBytes, resultTokens } = budgetFor(model.window, agent.definition);
  return {
    bytes: tool?.uncapped ? resultTokens * 16 : resultBytes,
    tokens: resultTokens,
    count: (text) => model.count(text),
  };
}

/** Runs one call and logs its result. Whatever goes wrong with the call becomes that result. */
export async function dispatch(
  session: Session,
  call: Call,
  signal: AbortSignal,
): Promise<Outcome> {
  let resolved: Resolved | undefined;
  let outcome: Outcome;
  const changes: Change[] = [];
  try {
    resolved = resolveCall(session.agent.tools, call);
    outcome = await run(session, resolved, changes, signal);
  } catch (error) {
    outcome = {
      tool: resolved?.tool.name ?? call.name,
      args: resolved?.args ?? call.args,
      status: !resolved ? 'invalid' : error instanceof Denied ? 'denied' : 'error',
      content: `Error: ${signal.aborted ? 'Stopped by the user.' : messageOf(error)}`,
    };
  }
  if (changes.length > 0) outcome.changes = changes;
  const allowance = allowanceFor(session, resolved?.tool);
  if ((await overrun(outcome.content, allowance)) > 1) {
    const path = savedPath(session.log.entries.length);
    outcome.full = outcome.content;
    // Without the header, an error still starts with "Error:".
    outcome.content = (await page({ path, text: outcome.full }, allowance)).replace(/^.*\n/, '');
  }
  await session.log.append({ type: 'result', ...outcome });
  return outcome;
}

async function run(session: Session, call: Resolved, changes: Change[], signal: AbortSignal) {
  const { tool, args, dropped } = call;
  const { log, workspace } = session;
  const turn = journalTurn(session);
  await admitCall(session, call, signal);
  signal.throwIfAborted();
  if (tool.effect.kind === 'write') await log.append({ type: 'started', tool: tool.name });
  session.onActivity?.({ type: 'tool', name: tool.name, args });
  const context: ToolContext = {
    files: workspace.files,
    documents: workspace.documents,
    tables: workspace.tables,
    session,
    signal,
    async change(operations) {
      await admitChange(session, call, operations, signal);
      const applied = await workspace.files.apply(operations, turn);
      for (const change of applied) changes.push(change);
      return applied;
    },
    page: (request) => page(request, allowanceFor(session, tool)),
    saved: (path) => savedText(log.entries, path),
    progress: (done, total, label) =>
      session.onActivity?.({ type: 'progress', done, total, label }),
    runTurn: (other, text) => runTurn(other, text, signal),
  };
  const { content, note, details } = await tool.run(args, context);
  return {
    tool: tool.name,
    args,
    status: note ? 'note' : 'ok',
    content: dropped.length > 0 ? `(ignored: ${dropped.join(', ')})\n${content}` : content,
    ...(details && { details }),
    ...(tool.keep && { keep: true }),
  } satisfies Outcome;
}
