import { isWithin, nameOf } from '../../../core/path';
import { searchTerms } from '../../../formats/terms';
import { findMentions } from '../../briefing/mentions';
import type { Guide, Outcome, Recipe } from '../guide';
import { meansAPart } from './remove-lines';
import { toNewName } from './rename';
import { filesDiscussed } from '../history';
import { askWhich } from '../which-one';
import { patternFor, selectFiles } from '../select-files';
import { oneLine, without, wordsIn } from '../spans';
import { byDate, byLabel } from './destinations';
import { readGroups, type Groups } from './groups';

/** The folder that the words mean: one that exists, or else a new one under the name given. */
function folderFor(guide: Guide, words: string): string {
  // The last name of a path goes on for as long as its words have capitals.
  const path = /\S*[^\s/]\/\S+(?: [\p{Lu}&]\S*)*/u.exec(words)?.[0];
  const [named] = findMentions(words, guide.entries).folders;
  if (path ?? named) return path ?? named ?? '';
  const terms = searchTerms(words).join();
  const alike = guide.entries.find(
    ({ kind, path }) => kind === 'folder' && searchTerms(nameOf(path)).join() === terms,
  );
  return alike?.path ?? words;
}

/** The files of each group. A group that nothing in the workspace answers to has none. */
async function resolve(guide: Guide, { groups, kept }: Groups) {
  const targets = groups.flatMap(({ to }) => (to ? folderFor(guide, to) : []));
  const others = without(
    guide.request,
    ...groups.flatMap(({ to }) => to ?? []).filter((to) => to.includes('/') || groups.length === 1),
    ...kept,
  );
  const sources = findMentions(others, guide.entries).folders.filter(
    (folder) => !targets.includes(folder),
  );
  const within = sources.length === 1 ? sources[0] : '';
  const spared = new Set<string>();
  for (const words of kept) {
    const selection = await selectFiles(guide, words, { within, byContent: false });
    if (selection.narrowed || (selection.folder && selection.folder !== within))
      for (const path of selection.paths) spared.add(path);
  }
  const resolved = [];
  for (const { what, to } of groups) {
    const { paths, narrowed, folder, exact } = await selectFiles(guide, what, {
      within,
      outside: targets.filter((target) => !within || !isWithin(within, target)),
    });
    const meant = guide.settled && paths.includes(guide.settled) ? [guide.settled] : paths;
    resolved.push({
      what,
      exact,
      paths: narrowed || folder ? meant.filter((path) => !spared.has(path)) : [],
      narrowed,
      folder,
      to: to && folderFor(guide, to),
    });
  }
  // "All of them but those" spares; words that would spare a whole group were a misreading of it.
  const taken = new Set(resolved.filter(({ narrowed }) => narrowed).flatMap(({ paths }) => paths));
  return resolved.filter(
    ({ paths, narrowed }) => paths.length > 0 && (narrowed || taken.size === 0),
  );
}

/** The file that a few words such as "move it to archive" point back to. */
function pointedBack(guide: Guide): string | undefined {
  const { files, near, folders, rest } = guide.mentions;
  const own = searchTerms(without(rest, ...folders));
  const bare =
    files.length + near.length === 0 &&
    own.length <= 1 &&
    wordsIn(rest).length > own.length + folders.length;
  return bare ? filesDiscussed(guide).at(-1) : undefined;
}

const transfer =
  (tool: string): Recipe =>
  async (guide) => {
    if (guide.mentions.missing.length > 0) return toNewName(guide, tool);
    const [last, [into, ...others]] = [pointedBack(guide), guide.mentions.folders];
    if (last && into && others.length === 0 && !isWithin(last, into))
      return guide.report([await guide.call(tool, { path: last, to: `${into}/` })]);
    const outcomes: Outcome[] = [];
    const moved = new Set<string>();
    const groups = await resolve(guide, await readGroups(guide, 'Move'));
    const asked = await askWhich(guide, groups);
    if (asked) return asked;
    for (const group of groups) {
      if (!group.to || findMentions(group.to, guide.entries).files.length > 0) continue;
      const paths = group.paths.filter((path) => !moved.has(path));
      for (const [to, members] of (await byLabel(guide, paths, group.to)) ??
        byDate(guide, paths, group.to)) {
        const entries = await guide.session.workspace.files.list();
        outcomes.push(
          await guide.call(tool, { path: patternFor({ entries }, members), to: `${to}/` }),
        );
      }
      for (const path of paths) moved.add(path);
    }
    return outcomes.length > 0 ? guide.report(outcomes) : undefined;
  };

export const move = transfer('move_file');
export const copy = transfer('copy_file');

const EXTENT_EXAMPLES = `User: get rid of the tmp folder
That deletes all of it.
User: delete the blurry shots in camera
That deletes some of it.
User: empty out downloads
That deletes all of it.
User: remove what I no longer need from work
That deletes some of it.
`;

/** A folder's files all go only if the request sets no condition, rather than one that was not understood. */
async function meansAll(guide: Guide): Promise<boolean> {
  const { rest, folders } = guide.mentions;
  if (searchTerms(without(rest, ...folders)).length > 4) return false;
  const { all } = await guide.weighWords(
    {
      label: 'All of the folder?',
      prompt: 'Say how much of the folder each request deletes.',
      lead: `${EXTENT_EXAMPLES}User: ${oneLine(guide.request)}\nThat deletes`,
    },
    { all: 'all everything', some: 'some part' },
  );
  return all > 0.7;
}

export const remove: Recipe = async (guide) => {
  const { files, missing, rest } = guide.mentions;
  if (missing.length > 0) return undefined;
  const last = guide.mentions.folders.length === 0 && pointedBack(guide);
  if (last) return guide.report([await guide.call('delete_file', { path: last })]);
  const plain = files.length === 1 && wordsIn(rest).length <= 3;
  const groups = plain
    ? [{ what: '', paths: files, narrowed: true, folder: '' }]
    : await resolve(guide, await readGroups(guide, 'Delete'));
  const asked = await askWhich(guide, groups);
  if (asked) return asked;
  const paths = [...new Set(groups.flatMap((group) => group.paths))];
  if (paths.length === 0) return undefined;
  // Lines that could not be found are no reason to delete the file that holds them.
  if (paths.length === 1 && wordsIn(rest).length > 3 && (await meansAPart(guide)) > 0.5)
    return undefined;
  const whole = groups.find(
    ({ folder, narrowed }) =>
      !narrowed && guide.paths.filter((path) => isWithin(path, folder)).length === paths.length,
  );
  if (groups.some(({ narrowed }) => !narrowed) && !(await meansAll(guide))) return undefined;
  return guide.report([
    await guide.call('delete_file', { path: whole?.folder ?? patternFor(guide, paths) }),
  ]);
};
