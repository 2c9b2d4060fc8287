import { currentTurn, entriesOf } from '../core/entry';
import type { Session } from '../core/session';
import { excerpt } from '../core/wording';
import { savedPath, savedText } from '../context/saved';
import { usableTools } from './control/gate';
import { requestOf } from './briefing/brief';
import { asksForChange } from './guide/actions';
import { Guide } from './guide/guide';
import type { Ending } from './loop';
import { unsupported } from '../formats/support';

/** All that the model has been told in this chat, as opposed to what it has said. */
function toldSoFar({ log, agent }: Session): string {
  const told = log.entries.flatMap((entry, index) =>
    ['user', 'briefing', 'result', 'skill'].includes(entry.type)
      ? (savedText(log.entries, savedPath(index)) ?? '')
      : [],
  );
  return [agent.systemPrompt, ...told].join('\n');
}

/**
 * Checks a reply against the journal and the results. A fault sends it back once, as a nudge; if the
 * fault stays, the turn ends with the truth beside the reply.
 */
export async function review(
  session: Session,
  reply: string,
  signal: AbortSignal,
): Promise<Ending | { nudge: string }> {
  const turn = currentTurn(session.log.entries);
  const results = entriesOf(turn, 'result');
  const sentBack = entriesOf(turn, 'nudge').length > 0;
  const writers = new Set(
    usableTools(session)
      .filter(({ effect }) => effect.kind === 'write')
      .map(({ name }) => name),
  );
  const acted = results.some(
    ({ tool, status, changes }) => changes?.length || (status === 'ok' && writers.has(tool)),
  );

  // A reply that asks the user something claims nothing.
  const asksBack = /[?？]\s*$/.test(reply);
  if (
    writers.size > 0 &&
    !acted &&
    !asksBack &&
    session.model.steerable &&
    (await asksForChange(new Guide(session, signal, requestOf(session), [])))
  ) {
    if (!sentBack && !results.some(({ status }) => status === 'denied'))
      return {
        nudge:
          'Nothing has been changed yet. Call the tool that makes the change, if it can be made.',
      };
    const failure = results.findLast(({ content }) => content.startsWith('Error:'));
    const tried = failure
      ? ` The last try was ${failure.tool}: ${excerpt(failure.content, 200)}`
      : '';
    return { reason: 'gave_up', notice: `Nothing was changed.${tried}` };
  }
  const looked =
    results.length > 0 ||
    entriesOf(turn, 'briefing').some(({ attachments }) =>
      attachments.some(({ kind }) => kind !== 'map'),
    );
  const doubtful = looked && !sentBack ? unsupported(reply, toldSoFar(session)) : [];
  if (doubtful.length === 0) return { reason: 'answered' };
  return {
    nudge: `${doubtful.slice(0, 4).join(', ')}: not in any file or result. Check with a tool, or answer again if you are sure.`,
  };
}
