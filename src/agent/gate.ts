import { currentTurn, entriesOf } from '../core/entry';
import type { Operation } from '../core/files';
import type { Session } from '../core/session';
import type { Tool } from '../core/tool';
import { counted } from '../core/wording';
import type { Resolved } from './arguments';

export class Denied extends Error {}

export const isReadOnly = (session: Session): boolean =>
  entriesOf(currentTurn(session.log.entries), 'user')[0]?.readOnly === true ||
  (session.parent !== undefined && isReadOnly(session.parent));

/** The tools that the model may call in this turn. */
export const usableTools = (session: Session): Tool[] =>
  session.agent.tools.filter(({ effect }) => effect.kind === 'read' || !isReadOnly(session));

async function ask(
  session: Session,
  { tool, args }: Resolved,
  request: { reason: string; operations?: readonly Operation[] },
  signal: AbortSignal,
): Promise<void> {
  const approved = await session.user.approve({ tool: tool.name, args, ...request }, signal);
  const outcome = approved ? 'allowed' : 'denied';
  await session.log.append({ type: 'audit', by: 'user', subject: request.reason, outcome });
  if (!approved) throw new Denied('The user did not allow this. Nothing was changed.');
}

/** Resolves if the call may run, and throws `Denied` if not. */
export async function admitCall(session: Session, call: Resolved, signal: AbortSignal) {
  const { tool, args } = call;
  if (!usableTools(session).includes(tool)) throw new Denied('This turn is read-only.');
  const permission = (await tool.permissionFor?.(args, session)) ?? tool.permission ?? 'allow';
  if (permission === 'deny') throw new Denied(`${tool.name} is not allowed.`);
  if (permission === 'ask') await ask(session, call, { reason: `Runs ${tool.name}` }, signal);
}

/** The same for the change to files that a running call asks for. */
export async function admitChange(
  session: Session,
  call: Resolved,
  operations: readonly Operation[],
  signal: AbortSignal,
) {
  if (isReadOnly(session)) throw new Denied('This turn is read-only.');
  const count = (kind: Operation['kind']) => operations.filter((op) => op.kind === kind).length;
  const reason = [
    count('delete') > 0 && `Deletes ${counted(count('delete'), 'item')}`,
    count('overwrite') > 0 && `Overwrites ${counted(count('overwrite'), 'file')}`,
  ]
    .filter(Boolean)
    .join('. ');
  if (reason) await ask(session, call, { reason, operations }, signal);
}
