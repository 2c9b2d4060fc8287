import { extensionOf, folderOf, isWithin, joinPath, nameOf } from '../../../core/path';
import { searchTerms } from '../../../formats/terms';
import { findMentions } from '../../briefing/mentions';
import type { Guide, Outcome, Recipe } from '../guide';
import { filesDiscussed } from '../history';
import { patternFor, selectFiles } from '../select-files';
import { oneLine, spansOf, without, wordsIn } from '../spans';
import { byDate } from './by-date';
import { readGroups, type Groups } from './groups';

/** The folder that the words mean: one that exists, or else a new one under the name given. */
function folderFor(guide: Guide, words: string): string {
  const path = wordsIn(words).find((word) => word.includes('/'));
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
    const { paths, narrowed, folder } = await selectFiles(guide, what, {
      within,
      outside: targets,
    });
    resolved.push({
      paths: narrowed || folder ? paths.filter((path) => !spared.has(path)) : [],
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

/** The one file that the message is about, if there is plainly one. */
function oneFile(guide: Guide): string | undefined {
  const { files, near } = guide.mentions;
  if (files.length > 0) return files.length === 1 ? files[0] : undefined;
  return near.length === 1 ? near[0] : near.length === 0 ? filesDiscussed(guide).at(-1) : undefined;
}

/** One file to one new name, which stays in its folder unless another is named. */
async function toNewName(guide: Guide, tool: string) {
  const { missing, folders } = guide.mentions;
  const [path, name] = [oneFile(guide), missing.at(-1)];
  if (!path || !name || missing.length > 1) return undefined;
  const folder = folders.findLast((each) => !isWithin(path, each)) ?? folderOf(path);
  return guide.report([
    await guide.call(tool, { path, to: name.includes('/') ? name : joinPath(folder, name) }),
  ]);
}

const transfer =
  (tool: string): Recipe =>
  async (guide) => {
    if (!guide.has(tool)) return undefined;
    if (guide.mentions.missing.length > 0) return toNewName(guide, tool);
    const outcomes: Outcome[] = [];
    const moved = new Set<string>();
    for (const group of await resolve(guide, await readGroups(guide, 'Move'))) {
      if (!group.to || guide.paths.includes(group.to)) continue;
      const paths = group.paths.filter((path) => !moved.has(path));
      for (const [to, members] of await byDate(guide, paths, group.to)) {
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

/** A file or a folder gets a new name. */
export const rename: Recipe = async (guide) => {
  const { files, folders, missing, rest } = guide.mentions;
  if (!guide.has('move_file')) return undefined;
  if (missing.length > 0) return toNewName(guide, 'move_file');
  const [path, ...others] = files.length > 0 ? files : folders;
  if (!path || others.length > 0) return undefined;
  const prompt = `${oneLine(guide.request)}\nWhat is the new name?`;
  const name = await guide.choose(
    { label: 'What is the new name?', prompt, lead: `The new name of "${path}" is "` },
    spansOf(without(rest, nameOf(path)), 4),
    (span) => `${span}"`,
  );
  if (!name) return undefined;
  const extension =
    files.length > 0 && extensionOf(path) && !extensionOf(name) ? `.${extensionOf(path)}` : '';
  return guide.report([
    await guide.call('move_file', {
      path,
      to: name.includes('/') ? name : joinPath(folderOf(path), name + extension),
    }),
  ]);
};

export const remove: Recipe = async (guide) => {
  const { files, missing, rest } = guide.mentions;
  if (!guide.has('delete_file') || missing.length > 0) return undefined;
  const plain = files.length === 1 && wordsIn(rest).length <= 3;
  const groups = plain
    ? [{ paths: files, narrowed: true, folder: '' }]
    : await resolve(guide, await readGroups(guide, 'Delete'));
  const paths = [...new Set(groups.flatMap((group) => group.paths))];
  if (paths.length === 0) return undefined;
  const whole = groups.find(
    ({ folder, narrowed }) =>
      !narrowed && guide.paths.filter((path) => isWithin(path, folder)).length === paths.length,
  );
  // A whole folder goes only on a short, plain request: longer ones usually set a condition that was missed.
  if (whole && wordsIn(rest).length > 7) return undefined;
  return guide.report([
    await guide.call('delete_file', { path: whole?.folder ?? patternFor(guide, paths) }),
  ]);
};
