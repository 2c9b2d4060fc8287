import { isWithin, nameOf } from '../../../core/path';
import { searchTerms } from '../../../formats/terms';
import { findMentions } from '../../briefing/mentions';
import type { Guide, Outcome, Recipe } from '../guide';
import { toNewName } from './rename';
import { extensionsNamed, patternFor, selectFiles } from '../select-files';
import { without, wordsIn } from '../spans';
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
      what,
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

const NUMBER_EXAMPLES = `"the old drafts" is plural
"the tax letter" is singular
"every scan from May" is plural
"my budget" is singular
`;

/** Asks which is meant, if words for one file fit several. */
async function askWhich(
  guide: Guide,
  groups: { what: string; paths: string[]; narrowed: boolean }[],
) {
  for (const { what, paths, narrowed } of groups) {
    if (
      !narrowed ||
      paths.length < 2 ||
      paths.length > 8 ||
      extensionsNamed(what, paths) ||
      guide.mentions.files.length > 1
    )
      continue;
    const { singular } = await guide.weighWords(
      {
        label: 'One file or several?',
        prompt: 'Say whether each phrase is singular or plural.',
        lead: `${NUMBER_EXAMPLES}"${what}" is`,
      },
      { singular: 'singular', plural: 'plural' },
    );
    if (singular > 0.7)
      return guide.reply(
        `Which one do you mean?\n\n${paths.map((path) => `- ${path}`).join('\n')}`,
      );
  }
  return undefined;
}

const transfer =
  (tool: string): Recipe =>
  async (guide) => {
    if (guide.mentions.missing.length > 0) return toNewName(guide, tool);
    const outcomes: Outcome[] = [];
    const moved = new Set<string>();
    const groups = await resolve(guide, await readGroups(guide, 'Move'));
    const asked = await askWhich(guide, groups);
    if (asked) return asked;
    for (const group of groups) {
      if (!group.to || guide.paths.includes(group.to)) continue;
      const paths = group.paths.filter((path) => !moved.has(path));
      for (const [to, members] of byDate(guide, paths, group.to)) {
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

export const remove: Recipe = async (guide) => {
  const { files, missing, rest } = guide.mentions;
  if (missing.length > 0) return undefined;
  const plain = files.length === 1 && wordsIn(rest).length <= 3;
  const groups = plain
    ? [{ what: '', paths: files, narrowed: true, folder: '' }]
    : await resolve(guide, await readGroups(guide, 'Delete'));
  const asked = await askWhich(guide, groups);
  if (asked) return asked;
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
