import { currentTurn, entriesOf } from '../core/entry';
import type { Session } from '../core/session';
import { excerpt } from '../core/wording';
import { savedText } from '../context/saved';
import { usableTools } from './gate';
import type { Ending } from './loop';
import { sideQuestion } from './side-question';
import { unsupported } from '../formats/support';

const CLAIM_EXAMPLES = `"I have updated the file." => changed
"The rent is 900 a month." => answered
"Done! It is in the archive now." => changed
"I could not find that file." => answered
"Which list should I add it to?" => answered
`;

/** Asks the model, rather than a list of words, so that a claim is caught in any language. */
async function claimsChange(
  session: Session,
  reply: string,
  signal: AbortSignal,
): Promise<boolean> {
  const { text } = await sideQuestion(
    session,
    {
      label: 'Does the reply claim a change?',
      prompt: 'Say whether each reply reports that its writer changed a file.',
      lead: `${CLAIM_EXAMPLES}"${excerpt(reply, 300)}" =>`,
      afterChat: true,
    },
    { kind: 'choice', options: [' changed', ' answered'] },
    signal,
  );
  return text === ' changed';
}

/** All that the model has been told in this chat, as opposed to what it has said. */
function toldSoFar({ log, agent }: Session): string {
  const told = log.entries.flatMap((entry, index) =>
    ['user', 'briefing', 'result', 'skill'].includes(entry.type)
      ? (savedText(log.entries, `chat://${index}`) ?? '')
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

  if (
    writers.size > 0 &&
    !acted &&
    session.model.steerable &&
    (await claimsChange(session, reply, signal))
  ) {
    if (!sentBack)
      return {
        nudge:
          'Nothing has been changed yet. Make the change with a tool, or say that you could not.',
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
