import { earlierTurns, entriesOf, lastReply } from '../../core/entry';
import type { Session } from '../../core/session';
import { nameScores } from '../briefing/mentions';
import type { Guide } from './guide';
import { extensionsNamed } from './select/kinds';
import { wordsIn } from './spans';

const QUESTION = 'Which one do you mean?';
const [MOST_OFFERED, LONGEST_ANSWER] = [8, 8];
const EXAMPLES = `"the old drafts" is plural
"the tax letter" is singular
"every scan from May" is plural
"my budget" is singular
`;

/** Asks which is meant, if words for one file fit several. */
export async function askWhich(
  guide: Guide,
  groups: { what: string; paths: string[]; narrowed: boolean; exact?: boolean }[],
) {
  for (const { what, paths, narrowed, exact } of groups) {
    const plain =
      exact ||
      !/\p{L}/u.test(what) ||
      extensionsNamed(what, paths) ||
      guide.mentions.files.length > 1;
    if (!narrowed || plain || paths.length < 2 || paths.length > MOST_OFFERED) continue;
    const { singular } = await guide.weighWords(
      {
        label: 'One file or several?',
        prompt: 'Say whether each phrase is singular or plural.',
        lead: `${EXAMPLES}"${what}" is`,
      },
      { singular: 'singular', plural: 'plural' },
    );
    if (singular > 0.7)
      return guide.reply(
        `${QUESTION}\n\n${paths.map((path, at) => `${at + 1}. ${path}`).join('\n')}`,
      );
  }
  return undefined;
}

/** If the message answers that question, by a number or by words of one name: the file, and the request that it was about. */
export function answerToWhich({ log: { entries } }: Session, message: string) {
  const earlier = earlierTurns(entries);
  const [question, , ...lines] = lastReply(earlier).split('\n');
  if (question !== QUESTION || wordsIn(message).length > LONGEST_ANSWER || /[?？]/.test(message))
    return undefined;
  const offered = lines.map((line) => line.replace(/^\d+\. /, ''));
  const [best, next] = nameScores(message.replace(/\.\w+/g, ''), offered);
  const path =
    offered[Number(message) - 1] ?? (best && best[1] !== next?.[1] ? best[0] : undefined);
  const request = entriesOf(earlier, 'user').at(-1)?.text;
  return path && request ? { path, request } : undefined;
}
