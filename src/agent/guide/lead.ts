import { resolveAids } from '../../core/aids';
import { currentTurn } from '../../core/entry';
import type { Session } from '../../core/session';
import { requestOf } from '../briefing/brief';
import { followSkill } from '../follow-skill';
import { isReadOnly } from '../gate';
import type { Ending } from '../loop';
import { OPENING, onlyReads, weighActions, type Action, type Odds } from './actions';
import { append } from './change/append';
import { create, merge } from './change/create';
import { editLines, removeLines } from './change/edit';
import { copy, move, remove, rename } from './change/organise';
import { replaceTerm } from './change/replace-term';
import { Guide, type Recipe } from './guide';
import { answer, chat, replyMissing } from './read/answer';
import { compare } from './read/compare';
import { countFiles, listFiles } from './read/list-files';
import { summarize } from './read/summarize';
import { answerTable } from './table/answer-table';

/** The tools whose work the recipes know. An agent with any other, or with a fork, is not guided. */
const KNOWN = new Set(
  'read_file search sql edit_file write_file move_file copy_file delete_file merge_files glob grep list_dir'.split(
    ' ',
  ),
);

const needing =
  (tool: string, recipe: Recipe): Recipe =>
  async (guide) =>
    guide.has(tool) ? recipe(guide) : undefined;
const edits = [replaceTerm, editLines].map((recipe) => needing('edit_file', recipe));
const unlessAFolder =
  (recipe: Recipe): Recipe =>
  async (guide) =>
    guide.mentions.folders.length > 0 ? undefined : recipe(guide);

/** For each action, the recipes to try in order. */
const RECIPES: Record<Action, Recipe[]> = {
  chat: [chat],
  answer: [answerTable, answer],
  count: [unlessAFolder(answerTable), countFiles, answer],
  list: [unlessAFolder(answerTable), listFiles, answer],
  summarize: [summarize, answer],
  compare: [compare, answerTable, answer],
  edit: edits,
  append: [needing('write_file', append)],
  write: [needing('write_file', create)],
  move: [move],
  rename: [needing('edit_file', replaceTerm), rename],
  copy: [copy],
  delete: [needing('edit_file', removeLines), remove],
  merge: [merge],
};

/** A second-best change is tried only if the model gave it a real chance. */
const WORTH_A_TRY = 0.1;

export function isGuided({ agent, model }: Pick<Session, 'agent' | 'model'>): boolean {
  const { tools } = agent;
  return (
    resolveAids(agent.definition.aids, model.family).decisions &&
    model.steerable &&
    tools.some(({ name }) => name === 'read_file') &&
    tools.every((tool) => KNOWN.has(tool.name) && !tool.base)
  );
}

/** What the workspace says about each action: some make no sense without a new name, some with one. */
function withEvidence(odds: Odds, { mentions, request }: Guide): [Action, number][] {
  const { files, missing, near } = mentions;
  const factors: Partial<Odds> =
    missing.length > 0
      ? { edit: 0.3, append: 0.5, write: 2, chat: 0.3 }
      : { write: 0.05, merge: 0.05, chat: files.length + near.length > 0 ? 0.5 : 1 };
  const asks = /[?？]\s*$/.test(request) ? 2 : 1;
  const weighed = (Object.entries(odds) as [Action, number][]).map(
    ([action, value]): [Action, number] => [
      action,
      value * (factors[action] ?? 1) * (onlyReads(action) ? asks : 1),
    ],
  );
  const total = weighed.reduce((sum, [, value]) => sum + value, 0) || 1;
  return weighed
    .map(([action, value]): [Action, number] => [action, value / total])
    .sort(([, a], [, b]) => b - a);
}

/**
 * Does the whole turn by small decisions. A question never reaches a recipe that writes. Undefined if
 * the turn is under way already, and so is the loop's.
 */
export async function leadTurn(session: Session, signal: AbortSignal): Promise<Ending | undefined> {
  if (currentTurn(session.log.entries).some(({ type }) => type === 'assistant')) return undefined;
  const guide = new Guide(
    session,
    signal,
    requestOf(session),
    await session.workspace.files.list(),
  );
  const followed = await followSkill(guide);
  if (followed) return followed;
  const ranked = withEvidence(await weighActions(guide), guide);
  guide.opening = OPENING;
  const reading = ranked.filter(([action]) => onlyReads(action));
  const asks = reading.reduce((sum, [, value]) => sum + value, 0) >= 0.5;
  const actions = asks
    ? reading.slice(0, 1)
    : ranked
        .filter(([action]) => !onlyReads(action))
        .filter(([, value], index) => index === 0 || value >= WORTH_A_TRY);
  const [missing] = guide.mentions.missing;
  const [first] = actions[0] ?? [];
  if (missing && asks && first !== 'chat' && guide.mentions.files.length === 0)
    return replyMissing(guide, missing);
  if (!asks && isReadOnly(session)) return undefined;
  if (missing && (first === 'edit' || first === 'delete') && guide.mentions.files.length === 0)
    return replyMissing(guide, missing);

  for (const recipe of new Set(actions.flatMap(([action]) => RECIPES[action]))) {
    const ending = await recipe(guide);
    if (ending) return ending;
  }
  if (missing && guide.mentions.files.length === 0) return replyMissing(guide, missing);
  return guide.reply(
    `I took this as a request to ${first}, but could not tell exactly what, so I changed nothing. Which file do you mean, and what should change?`,
    'gave_up',
  );
}
