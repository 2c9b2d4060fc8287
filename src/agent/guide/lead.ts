import { resolveAids } from '../../core/aids';
import { nameOf } from '../../core/path';
import { sum } from '../../core/sum';
import { searchTerms } from '../../formats/terms';
import type { Session } from '../../core/session';
import { requestOf } from '../briefing/brief';
import { followSkill } from './follow-skill';
import { isReadOnly } from '../control/gate';
import type { Ending } from '../loop';
import { OPENING, onlyAsks, onlyReads, weighActions, type Action, type Odds } from './actions';
import { isExcepted } from './change/replace-term';
import { Guide } from './guide';
import { replyMissing } from './read/answer';
import { RECIPES, term } from './recipes';
import { wordsIn } from './spans';
import { answerToWhich } from './which-one';

/** The tools whose work the recipes know. An agent with any other, or with a fork, is not guided. */
const KNOWN = new Set(
  'read_file search sql edit_file write_file move_file copy_file delete_file merge_files glob grep list_dir'.split(
    ' ',
  ),
);

/** A second-best change is tried only if the model gave it a real chance. */
const WORTH_A_TRY = 0.1;
/** In a longer message, a file may be named for another reason than to change it. */
const LONGEST_PLAIN = 8;

export function isGuided({ agent, model }: Pick<Session, 'agent' | 'model'>): boolean {
  const { tools } = agent;
  return (
    resolveAids(agent.definition.aids, model.family).decisions &&
    model.steerable &&
    // An agent with fewer tools was made for something else, unless it asks for the aid by name.
    (tools.length === KNOWN.size || agent.definition.aids.decisions === true) &&
    tools.some(({ name }) => name === 'read_file') &&
    tools.every((tool) => KNOWN.has(tool.name) && !tool.base)
  );
}

/** The model's odds, weighed by what the message names: some actions need a new name, and some none. */
function withEvidence(odds: Odds, { mentions: { files, missing }, request }: Guide): Odds {
  const factors: Partial<Odds> =
    missing.length === 0
      ? { write: 0.1, merge: 0.1 }
      : { chat: 0.3, edit: 0.3, append: 0.5, copy: files.length === 1 ? 3 : 1, merge: 2 };
  // A few words and a question mark, as in "and June?", go on from the question before.
  const asks = !/[?？]/.test(request) ? 1 : wordsIn(request).length <= 4 ? 30 : 3;
  // The model takes some copies for moves, though the user said which.
  const said = /^\W*(?:please )?copy\b/i.test(request) && { move: 0, copy: odds.copy + odds.move };
  const weighed = (Object.entries({ ...odds, ...said }) as [Action, number][]).map(
    ([action, value]) =>
      [action, value * (factors[action] ?? 1) * (onlyReads(action) ? asks : 1)] as const,
  );
  const total = sum(weighed, ([, value]) => value) || 1;
  return Object.fromEntries(weighed.map(([action, value]) => [action, value / total])) as Odds;
}

/** The actions to try, likeliest first. They all only read, or all change: a question never writes. */
function shortlist({ odds, mentions }: Guide): Action[] {
  const ranked = (Object.keys(odds) as Action[]).sort((a, b) => odds[b] - odds[a]);
  const reading = ranked.filter(onlyReads);
  if (sum(reading, (action) => odds[action]) >= 0.5) return reading.slice(0, 1);
  return (
    ranked
      .filter((action) => !onlyReads(action))
      .filter((action, index) =>
        action === 'delete' ? odds.delete >= 0.5 : index === 0 || odds[action] >= WORTH_A_TRY,
      )
      // Any message can be added to some file, so a second guess needs one to be named.
      .filter(
        (action, index) =>
          index === 0 ||
          action !== 'append' ||
          (odds.append > 0.25 && mentions.files.length + mentions.near.length > 0),
      )
  );
}

/** The one file that a message names, if it names it to say that it is to be left alone. */
async function sparedFile(guide: Guide, action: Action): Promise<string | undefined> {
  const [path, ...others] = guide.mentions.files;
  const edits = action === 'edit' || action === 'append' || action === 'replace';
  if (!path || others.length > 0 || !edits || wordsIn(guide.request).length <= LONGEST_PLAIN)
    return undefined;
  return (await isExcepted(guide, path)) ? path : undefined;
}

/** Does the whole turn by small decisions. Undefined if it is left to the model's own steps. */
export async function leadTurn(session: Session, signal: AbortSignal): Promise<Ending | undefined> {
  const picked = answerToWhich(session, requestOf(session));
  const entries = await session.workspace.files.list();
  const guide = new Guide(
    session,
    signal,
    picked?.request ?? requestOf(session),
    entries,
    picked?.path,
  );
  const followed = await followSkill(guide);
  if (followed) return followed;
  await weigh(guide);
  let actions = shortlist(guide);
  if (!actions.some(onlyReads) && (await onlyAsks(guide))) actions = ['answer'];
  const [first = 'edit'] = actions;
  if (!onlyReads(first) && isReadOnly(session)) return undefined;
  const parts = onlyReads(first) ? undefined : await twoJobs(guide);
  if (!parts) return carryOut(guide, actions);
  const replies: string[] = [];
  let ending: Ending = { reason: 'answered' };
  for (const part of parts) {
    if (ending.reason === 'answered')
      ending = await carryOut(Object.assign(part, { replies }), shortlist(part));
  }
  return guide.reply(replies.join('\n\n'), ending.reason);
}

/** "Add this to a.txt and delete b.txt": each half names a file, and surely asks for something else. */
async function twoJobs(guide: Guide): Promise<Guide[] | undefined> {
  const { session, signal, request, entries, mentions } = guide;
  const name = nameOf(mentions.files[0] ?? '');
  const at = request.indexOf(name) + name.length;
  if (mentions.files.length !== 2 || mentions.missing.length > 0 || !request.includes(name))
    return undefined;
  const parts = [request.slice(0, at), request.slice(at)].map(
    (half) => new Guide(session, signal, half, entries),
  );
  if (parts.some((part) => searchTerms(part.mentions.rest).length === 0)) return undefined;
  const jobs = new Set<Action>();
  for (const part of parts) {
    await weigh(part);
    const [action = 'chat'] = shortlist(part);
    if (!onlyReads(action) && part.odds[action] > 0.6) jobs.add(action);
  }
  return jobs.size === 2 ? parts : undefined;
}

async function weigh(guide: Guide) {
  guide.odds = withEvidence(await weighActions(guide), guide);
  guide.opening = OPENING;
}

async function carryOut(guide: Guide, actions: Action[]): Promise<Ending> {
  const [first = 'edit'] = actions;
  const { files, missing } = guide.mentions;
  const absent = files.length === 0 ? missing[0] : undefined;
  const needsNoFile = ['chat', 'write', 'merge', 'rename', 'copy'].includes(first);
  if (absent && !needsNoFile) return replyMissing(guide, absent);
  const spared = await sparedFile(guide, first);
  for (const recipe of spared ? term : new Set(actions.flatMap((action) => RECIPES[action]))) {
    const ending = await recipe(guide);
    if (ending) return ending;
  }
  if (spared) return guide.reply(`Noted. I left ${spared} as it is.`);
  if (absent && missing.length > 1) return replyMissing(guide, absent);
  return guide.reply(
    `I took this as a request to ${first}, but could not work out the change, so I changed nothing. Can you name the file and say exactly what should change?`,
    'gave_up',
  );
}
