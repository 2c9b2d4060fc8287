import { messageOf } from '../../core/failure';
import type { Hook, HookEvent } from '../../core/hook';
import type { Session } from '../../core/session';
import { baseName, type Tool } from '../../core/tool';
import { grantedVars } from '../../core/variable';
import { excerpt } from '../../core/wording';
import { secretsOf } from './confine';
import { audit, lineage, type Audit } from './lineage';
import { namesTool } from './rules';
import { redactText } from './secrets';

const DEADLINE_MS = 2000;
const MOST_LINES = 20;

/** On these a hook that fails denies, since it may have been about to. */
const GATING: HookEvent[] = ['prompt', 'before_tool', 'after_tool'];

interface Occasion {
  event: HookEvent;
  tool?: Tool;
  input?: Record<string, unknown>;
}

/** Throws on anything unclear: `return false` or `return "no"` must not pass for consent. */
function denialIn(value: unknown): string | undefined {
  if (value === undefined || value === null) return undefined;
  if (typeof value === 'object' && Object.keys(value).every((key) => key === 'deny')) {
    const { deny } = value as { deny?: unknown };
    if (deny === undefined || deny === null || deny === false) return undefined;
    return typeof deny === 'string' && deny ? deny : 'No reason was given.';
  }
  throw new Error('return nothing, or { deny: "the reason" }');
}

async function runHook(owner: Session, hook: Hook, occasion: Occasion, signal: AbortSignal) {
  const { event, tool, input } = occasion;
  try {
    const { value, logs } = await owner.sandbox.run(
      {
        source: hook.script,
        input: { event, ...(tool && { tool: tool.name, base: baseName(tool) }), ...input },
        vars: await grantedVars(owner, hook.vars, signal),
        timeoutMs: hook.timeout_ms ?? DEADLINE_MS,
      },
      signal,
    );
    const canDeny = GATING.includes(event) || event === 'stop';
    return { logs, denial: canDeny ? denialIn(value) : undefined };
  } catch (error) {
    signal.throwIfAborted();
    const failure = `The hook failed: ${messageOf(error)}`;
    return GATING.includes(event) ? { logs: [], denial: failure } : { logs: [], failure };
  }
}

/** Runs the hooks in order, up to the first that denies, and logs nothing. */
export async function consultHooks(session: Session, occasion: Occasion, signal: AbortSignal) {
  const { event, tool } = occasion;
  const subject = tool ? `${event} ${tool.name}` : event;
  const decisions: Audit[] = [];
  const clean = (text: string) => excerpt(redactText(text, secretsOf(session)), 500);
  // A caller's hooks see the calls of delegated work as well.
  for (const owner of tool ? lineage(session) : [session]) {
    for (const [index, hook] of owner.agent.definition.hooks.entries()) {
      // A call that named no tool has failed for none in particular.
      const watched = !event.includes('tool') || namesTool(hook.tool ?? '*', tool ?? { name: '' });
      if (hook.on !== event || !watched) continue;
      const { logs, denial, failure } = await runHook(owner, hook, occasion, signal);
      const outcomes = logs.slice(0, MOST_LINES).map((line) => `logged: ${line}`);
      if (denial) outcomes.push(`denied: ${denial}`);
      else if (failure) outcomes.push(failure);
      else if (outcomes.length === 0) outcomes.push(GATING.includes(event) ? 'allowed' : 'ran');
      const by = `hook ${hook.name || index + 1}`;
      decisions.push(...outcomes.map((outcome) => ({ by, subject, outcome: clean(outcome) })));
      if (denial) return { decisions, denial: clean(denial) };
    }
  }
  return { decisions };
}

/** The same, into the audit trail. Resolves with the reason if a hook denied. */
export async function runHooks(session: Session, occasion: Occasion, signal: AbortSignal) {
  const { decisions, denial } = await consultHooks(session, occasion, signal);
  await audit(session, ...decisions);
  return denial;
}
