import { entriesOf, succeeded } from '../../core/entry';
import type { Session } from '../../core/session';
import type { Tool } from '../../core/tool';
import { excerpt } from '../../core/wording';
import { findTool } from '../calls/arguments';
import { dispatchOwn } from '../calls/dispatch';
import { chatLimit, ownLimit } from './limits';
import { audit } from './lineage';
import type { Ending } from '../loop';

const LIMITS = ['too_many_steps', 'call_limit', 'token_limit', 'time_limit'];

/** The parameters that are given the account of what happened: the required ones, else the first text. */
export function exitParameters({ schema: { properties = {}, required = [] } }: Tool): string[] {
  const texts = Object.keys(properties).filter((name) => properties[name]?.type === 'string');
  return required.length > 0 ? required : texts.slice(0, 1);
}

/** If a limit ended the turn, calls the agent's exit tool, which the rules still bind. */
export async function callExitTool(session: Session, ending: Ending, signal: AbortSignal) {
  const { agent, log } = session;
  const name = agent.definition.limits.exit_tool;
  if (!name || !LIMITS.includes(ending.reason)) return ending;
  // A caller's limit is the caller's to escalate.
  if (chatLimit(session) && !ownLimit(session)) return ending;
  const done = { by: 'limit', subject: ending.notice ?? ending.reason, outcome: `called ${name}` };
  const doneBefore = entriesOf(log.entries, 'audit').some(
    ({ by, outcome }) => by === done.by && outcome === done.outcome,
  );
  // The limits on a chat stay reached, and one escalation is enough.
  if (doneBefore && ending.reason !== 'too_many_steps') {
    return { ...ending, notice: `${ending.notice} ${name} was already called. Start a new chat.` };
  }
  const request = excerpt(entriesOf(log.entries, 'user')[0]?.text ?? '', 300);
  const account = `${ending.notice} The first request was: ${request}`;
  const tool = findTool([...agent.tools, ...(agent.standby ?? [])], name);
  const args = Object.fromEntries((tool ? exitParameters(tool) : []).map((key) => [key, account]));
  const options = { pastLimits: true, exact: true };
  const { status, content } = await dispatchOwn(session, { name, args }, signal, options);
  if (succeeded(status)) await audit(session, done);
  return { ...ending, notice: `${ending.notice} ${name}: ${excerpt(content, 300)}` };
}
