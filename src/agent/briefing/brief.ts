import { resolveAids } from '../../core/aids';
import type { Session } from '../../core/session';

/** Attaches to the message just logged what a person would glance at before answering it. */
export async function brief({ log, agent, model, workspace }: Session, signal: AbortSignal) {
  if (!resolveAids(agent.definition.aids, model.family).briefing) return;
  const paths = (await workspace.files.list())
    .filter(({ kind }) => kind === 'file')
    .map(({ path }) => path);
  signal.throwIfAborted();
  if (paths.length === 0) return;
  const text = `Files: ${paths.slice(0, 20).join(', ')}`;
  await log.append({ type: 'briefing', attachments: [{ kind: 'map', text }] });
}
