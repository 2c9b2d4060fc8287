import type { Session } from '../../core/session';

/** The session, then each that delegated to it. All of them bound its rights. */
export const lineage = (session: Session): Session[] =>
  session.parent ? [session, ...lineage(session.parent)] : [session];

export interface Audit {
  by: string;
  subject: string;
  outcome: string;
}

/** Delegated work has a log that nobody keeps, so its decisions also go to the chats above it. */
export async function audit(session: Session, ...decisions: Audit[]): Promise<void> {
  for (const decision of decisions) {
    for (const { log } of lineage(session)) await log.append({ type: 'audit', ...decision });
  }
}
