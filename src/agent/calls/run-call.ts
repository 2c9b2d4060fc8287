import { page } from '../../context/paging';
import { savedText } from '../../context/saved';
import { currentTurn, entriesOf } from '../../core/entry';
import type { Change } from '../../core/files';
import type { Session } from '../../core/session';
import { baseName, type ToolContext, type ToolResult } from '../../core/tool';
import { ignoredNote } from './arguments';
import { admitChange } from '../control/change-gate';
import { confine, secretsOf, unlogged } from '../control/confine';
import { confirm, type Admitted } from '../control/gate';
import { allowanceFor, withRoomFor } from './result-size';
import { redactText } from '../control/secrets';
import { shieldedWorkspace } from '../control/shield';
import { runTurn } from '../turn';

/** How long a stopped tool has to hand in what it got done. */
const GRACE_MS = 200;

/** Delegated work is undone with the turn that asked for it. */
const journalTurn = (session: Session): string =>
  session.parent
    ? journalTurn(session.parent)
    : (entriesOf(currentTurn(session.log.entries), 'user')[0]?.turn ?? crypto.randomUUID());

/** Settles as `work` does, or rejects soon after Stop, once all that is `underway` has settled. */
export function unlessStopped<Result>(
  work: Promise<Result>,
  signal: AbortSignal,
  underway: Promise<unknown>[] = [],
): Promise<Result> {
  return new Promise((resolve, reject) => {
    const abandon = () =>
      void Promise.allSettled(underway).then(() => setTimeout(reject, GRACE_MS, signal.reason));
    if (signal.aborted) abandon();
    else signal.addEventListener('abort', abandon, { once: true });
    void work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abandon));
  });
}

/** Runs the tool, adding what it changes to `changes`. After Stop it can change nothing more. */
export async function runCall(
  outer: Session,
  call: Admitted,
  changes: Change[],
  signal: AbortSignal,
): Promise<ToolResult> {
  const { tool, args, dropped } = call;
  // A write whose question is deferred reads the old file to keep its encoding, and shows none of it.
  const approved = Boolean(call.approved ?? (call.deferred && baseName(tool) === 'write_file'));
  const workspace = shieldedWorkspace(outer, { tool, approved });
  const session = workspace === outer.workspace ? outer : { ...outer, workspace };
  const turn = journalTurn(session);
  const note = dropped.length > 0 ? `(${ignoredNote(dropped)})\n` : '';
  const underway: Promise<unknown>[] = [];
  const tracked = <Result>(work: Promise<Result>) => (underway.push(work), work);
  const context: ToolContext = {
    files: workspace.files,
    documents: workspace.documents,
    tables: workspace.tables,
    session,
    signal,
    async change(operations) {
      signal.throwIfAborted();
      if (operations.length === 0) return [];
      await admitChange(session, call, operations, signal);
      signal.throwIfAborted();
      const applied = await tracked(workspace.files.apply(operations, turn));
      for (const change of applied) changes.push(change);
      return applied;
    },
    confirm: (reason) => confirm(session, call, reason, signal),
    page: (request) =>
      page(
        // Before the cut, or a secret could leave in two halves.
        { ...request, text: redactText(request.text, secretsOf(session)) },
        withRoomFor(note, session, allowanceFor(session, tool)),
      ),
    saved: (path) => savedText(session.log.entries, path, session.agent.skills),
    progress(done, total, label) {
      if (!signal.aborted) session.onActivity?.({ type: 'progress', done, total, label });
    },
    runTurn(other, text) {
      const child = confine({ ...other, parent: other.parent ?? session });
      unlogged(session).children.push(child);
      const from = child.log.entries.length;
      const collect = () => {
        for (const result of entriesOf(child.log.entries.slice(from), 'result')) {
          for (const change of result.changes ?? []) changes.push(change);
        }
      };
      return tracked(runTurn(child, text, signal).finally(collect));
    },
  };
  const running = (async () => tool.run(args, context))();
  const result = await unlessStopped(running, signal, underway);
  return { ...result, content: note + result.content };
}
