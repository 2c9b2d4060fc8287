import type { FileInfo, Operation } from '../../core/files';
import { paced } from '../../core/pace';
import type { Session } from '../../core/session';
import { baseName, ownArguments } from '../../core/tool';
import { counted } from '../../core/wording';
import type { Resolved } from '../calls/arguments';
import { tidyPath } from './conditions';
import { ask, enforce, writingBar, type Admitted } from './gate';
import { lineage } from './lineage';
import {
  concernsPath,
  judgeFor,
  ruleLists,
  strictest,
  type Judge,
  type Subject,
  type Verdict,
} from './rules';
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
function decideTouch(judges: Judge[], call: Resolved, touch: Touch) {
  const { kind, path, tools, args } = touch;
  const as = (name: string): Subject => ({ tool: { name, effect: WRITE }, args, path });
  const own = tools.includes(baseName(call.tool));
  const { name, base, renames, pathArgument } = call.tool;
  const caller: Subject = {
    tool: { name, base, renames, pathArgument, effect: WRITE },
    args: own ? { ...call.args, ...ownArguments(call.tool, args) } : call.args,
    path,
  };
  const [main = caller, ...others] = own ? [caller, ...tools.map(as)] : [...tools.map(as), caller];
  const fallback = kind === 'delete' || kind === 'overwrite' ? ASKS_FIRST : undefined;
  const verdicts: (Verdict | undefined)[] = [];
  for (const judge of judges) {
    verdicts.push(judge(main) ?? fallback);
    for (const subject of others) {
      if (own && subject.tool.name === baseName(call.tool)) continue;
      verdicts.push(judge(subject, concernsPath));
    }
  }
  return strictest(verdicts);
}

/** Each distinct verdict on a change, with the first path that it fell on. */
async function decideChange(
  session: Session,
  call: Admitted,
  operations: readonly Operation[],
): Promise<{ verdict: Verdict; path: string }[]> {
  const ruled = lineage(session).some(({ agent }) =>
    ruleLists(agent).some(({ rules }) => rules.length > 0),
  );
  const [readable, ifApproved] = [false, true].map((approved) =>
    readingTest(session, { tool: call.tool, approved }),
  );
  const existing = ruled || readable ? await session.workspace.files.list() : [];
  const { touches, sources } = expand(operations, existing);
  const decided = new Map<string, { verdict: Verdict; path: string }>();
  const note = (verdict: Verdict | undefined, path: string) =>
    verdict &&
    !decided.has(verdict.action + verdict.by) &&
    decided.set(verdict.action + verdict.by, { verdict, path });
  const judges = await Promise.all(lineage(session).map(({ agent }) => judgeFor(agent)));
  await paced(touches, (touch) => note(decideTouch(judges, call, touch), touch.path));
  // Under another name the file could be read.
  await paced(readable ? sources : [], async (path) => {
    if (await readable?.(path)) return;
    note({ action: (await ifApproved?.(path)) ? 'ask' : 'deny', by: 'a rule on reading it' }, path);
  });
  const all = [...decided.values()];
  const denial = all.find(({ verdict }) => verdict.action === 'deny');
  return denial ? [denial] : all;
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
  const destroys = operations.some(({ kind }) => kind === 'delete' || kind === 'overwrite');
  const asking = call.deferred ? [call.verdict] : [];
  for (const { verdict, path } of await decideChange(session, call, operations)) {
    const settled = verdict.rule !== undefined && verdict.rule === call.verdict?.rule;
    if (!settled && verdict !== ASKS_FIRST)
      await enforce(session, verdict, `${name} changing ${path}`);
    // To approve a command is not yet to approve what it turns out to delete.
    if (verdict.action === 'ask' && (!settled || destroys)) asking.push(verdict);
  }
  if (asking.length === 0) return;
  const reasons = new Set(asking.flatMap((verdict) => verdict?.rule?.reason ?? []));
  const reason = [describeChange(operations), ...reasons].join('. ');
  await ask(session, call, { reason, operations }, signal);
}
