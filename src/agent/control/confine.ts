import type { ChatLog } from '../../core/entry';
import type { Session, User } from '../../core/session';
import { lineage } from './lineage';
import { outrightDenial } from './rules';
import { redactingLog, redactingModel } from './secrets';
import { shieldedWorkspace } from './shield';

/** What has happened since the last result, and so is not in the log yet. */
interface Unlogged {
  log: ChatLog;
  waitedMs: number;
  waitingSince?: number;
  /** Sessions that the running call delegated to. */
  children: Session[];
}

// Keyed by the user, which survives the copies that tools make of a session.
const records = new WeakMap<User, Unlogged>();

export function unlogged({ user, log }: Session): Unlogged {
  const record = records.get(user);
  return record?.log === log ? record : { log, waitedMs: 0, children: [] };
}

export const secretsOf = (session: Session): string[] =>
  lineage(session).flatMap(({ agent }) => [...(agent.secrets ?? [])]);

/**
 * The session as the loop, the aids and the tools get it: its log and model take no secret, its workspace
 * shows no withheld file, it has no tool that a caller is denied, and waits for the user are timed.
 */
export function confine(session: Session): Session {
  if (records.get(session.user)?.log === session.log) return session;
  const agents = lineage(session).map(({ agent }) => agent);
  const secretive = agents.some(({ vars }) => vars?.some(({ secret }) => secret));
  const secrets = () => secretsOf(session);
  const log = secretive ? redactingLog(session.log, secrets) : session.log;
  const model = secretive ? redactingModel(session.model, secrets) : session.model;
  const record: Unlogged = { log, waitedMs: 0, children: [] };
  async function timed<Answer>(wait: () => Promise<Answer>): Promise<Answer> {
    const since = (record.waitingSince = Date.now());
    try {
      return await wait();
    } finally {
      record.waitedMs += Date.now() - since;
      record.waitingSince = undefined;
    }
  }
  const user: User = {
    approve: (request, signal) => timed(() => session.user.approve(request, signal)),
    answer: (question, signal) => timed(() => session.user.answer(question, signal)),
  };
  records.set(user, record);
  const { tools, denied = [] } = session.agent;
  const barred = tools.filter((tool) => agents.some((agent) => outrightDenial(agent, tool)));
  const agent =
    barred.length === 0
      ? session.agent
      : {
          ...session.agent,
          tools: tools.filter((tool) => !barred.includes(tool)),
          denied: [...denied, ...barred],
        };
  return { ...session, agent, log, model, user, workspace: shieldedWorkspace(session) };
}
