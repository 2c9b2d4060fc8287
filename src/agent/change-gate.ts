import type { FileInfo, Operation } from '../core/files';
import type { Session } from '../core/session';
import { baseName, ownArguments } from '../core/tool';
import { counted } from '../core/wording';
import type { Resolved } from './arguments';
import { tidyPath } from './conditions';
import { ask, enforce, writingBar, type Admitted } from './gate';
import { lineage } from './lineage';
import { concernsPath, judge, ruleLists, strictest, type Subject, type Verdict } from './rules';
import { readingTest } from './shield';

/** One path that an operation changes, and the built-in calls that would do the same to it. */
interface Touch {
  kind: Operation['kind'];
  path: string;
  tools: string[];
  args: Record<string, unknown>;
}

const WRITE = { kind: 'write' } as const;
const ASKS_FIRST: Verdict = { action: 'ask', by: 'the default for deleting and overwriting' };

const EQUIVALENTS: Record<Operation['kind'], string[]> = {
  create: ['write_file'],
  mkdir: ['write_file'],
  overwrite: ['write_file', 'edit_file'],
  update: ['edit_file', 'write_file'],
  delete: ['delete_file'],
  move: ['move_file'],
  copy: ['copy_file'],
};

/** An operation on a folder touches all that is in it, wherever earlier operations have put that. */
function expand(operations: readonly Operation[], existing: readonly FileInfo[]) {
  const inside = new Map<string, string[]>();
  const add = (path: string) => {
    for (let at = path.indexOf('/'); at > 0; at = path.indexOf('/', at + 1)) {
      const folder = path.slice(0, at).toLowerCase();
      const tails = inside.get(folder) ?? [];
      inside.set(folder, tails).get(folder)?.push(path.slice(at));
    }
  };
  for (const { path } of existing) add(path);
  const touches: Touch[] = [];
  const sources: string[] = [];
  for (const operation of operations) {
    const { kind } = operation;
    const root = tidyPath(operation.path);
    const tools = EQUIVALENTS[kind];
    const whole = kind === 'delete' || kind === 'move' || kind === 'copy';
    for (const tail of ['', ...((whole && inside.get(root.toLowerCase())) || [])]) {
      const path = root + tail;
      if (!('to' in operation)) {
        const mode = kind === 'update' ? 'append' : kind;
        touches.push({ kind, path, tools, args: whole ? { path } : { path, mode } });
        continue;
      }
      const args = { path, to: tidyPath(operation.to) + tail };
      sources.push(path);
      add(args.to);
      if (kind === 'move') touches.push({ kind, path, tools, args });
      touches.push({ kind, path: args.to, tools: [...tools, 'write_file'], args });
    }
  }
  return { touches, sources };
}

/** Every rule on the equivalent built-in applies, as does a rule on the path for any tool involved. */
async function decideTouch(session: Session, call: Resolved, touch: Touch) {
  const { kind, path, tools, args } = touch;
  const as = (name: string): Subject => ({ tool: { name, effect: WRITE }, args, path });
  const own = tools.includes(baseName(call.tool));
  const caller: Subject = {
    tool: { ...call.tool, effect: WRITE },
    args: own ? { ...call.args, ...ownArguments(call.tool, args) } : call.args,
    path,
  };
  const [main = caller, ...others] = own ? [caller, ...tools.map(as)] : [...tools.map(as), caller];
  const fallback = kind === 'delete' || kind === 'overwrite' ? ASKS_FIRST : undefined;
  const verdicts: (Verdict | undefined)[] = [];
  for (const { agent } of lineage(session)) {
    verdicts.push((await judge(agent, main)) ?? fallback);
    for (const subject of others) {
      if (own && subject.tool.name === baseName(call.tool)) continue;
      verdicts.push(await judge(agent, subject, concernsPath));
    }
  }
  return strictest(verdicts);
}

/** Each distinct verdict on a change, with the first path that it fell on. */
export async function decideChange(
  session: Session,
  call: Admitted,
  operations: readonly Operation[],
): Promise<{ verdict: Verdict; path: string }[]> {
  const ruled = lineage(session).some(({ agent }) =>
    ruleLists(agent).some(({ rules }) => rules.length > 0),
  );
  const readable = readingTest(session, { tool: call.tool, approved: call.approved ?? false });
  const existing = ruled || readable ? await session.workspace.files.list() : [];
  const { touches, sources } = expand(operations, existing);
  const decided = new Map<string, { verdict: Verdict; path: string }>();
  for (const touch of touches) {
    const verdict = await decideTouch(session, call, touch);
    if (verdict && !decided.has(verdict.by)) decided.set(verdict.by, { verdict, path: touch.path });
    if (verdict?.action === 'deny') return [{ verdict, path: touch.path }];
  }
  // Under another name the file could be read.
  for (const path of readable ? sources : []) {
    if (await readable?.(path)) continue;
    return [{ verdict: { action: 'deny', by: 'the rule against reading it' }, path }];
  }
  return [...decided.values()];
}

function describeChange(operations: readonly Operation[]): string {
  const count = (kind: Operation['kind']) => operations.filter((op) => op.kind === kind).length;
  const parts = [
    count('delete') > 0 && `Deletes ${counted(count('delete'), 'item')}`,
    count('overwrite') > 0 && `Overwrites ${counted(count('overwrite'), 'file')}`,
  ];
  return parts.filter(Boolean).join('. ') || `Changes ${counted(operations.length, 'item')}`;
}

/** Resolves if the change that a running call asks for may be made, and throws `Denied` if not. */
export async function admitChange(
  session: Session,
  call: Admitted,
  operations: readonly Operation[],
  signal: AbortSignal,
) {
  const { name } = call.tool;
  const bar = writingBar(session);
  if (bar) await enforce(session, bar, `${name} changing files`);
  const asking = call.deferred ? [call.verdict] : [];
  for (const { verdict, path } of await decideChange(session, call, operations)) {
    const settled = verdict.rule !== undefined && verdict.rule === call.verdict?.rule;
    if (settled) continue;
    if (verdict !== ASKS_FIRST) await enforce(session, verdict, `${name} changing ${path}`);
    if (verdict.action === 'ask') asking.push(verdict);
  }
  if (asking.length === 0) return;
  const reasons = new Set(asking.flatMap((verdict) => verdict?.rule?.reason ?? []));
  const reason = [describeChange(operations), ...reasons].join('. ');
  await ask(session, call, { reason, operations }, signal);
}
