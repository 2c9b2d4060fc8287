import { folderOf, isWithin, nameOf } from '../../../core/path';
import { sum } from '../../../core/sum';
import { counted } from '../../../core/wording';
import { searchTerms } from '../../../formats/terms';
import { findMentions } from '../../briefing/mentions';
import type { Guide, Outcome, Recipe } from '../guide';
import { toNewName } from './rename';
import { filesDiscussed, lastExchange } from '../history';
import { askWhich } from '../which-one';
import { patternFor } from '../select/pattern';
import { selectFiles } from '../select/select-files';
import { without, wordsIn } from '../spans';
import { byAttribute, impliedAttribute, statedAttribute } from './by-attribute';
import { placesFor } from './destinations';
import { wholeOrDated } from './extent';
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
export async function resolve(guide: Guide, { groups, kept }: Groups) {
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

/** The files that a few words such as "move it to archive" point back to. */
export function pointedBack(guide: Guide, named: string[] = []): string[] {
  const { files, near, rest } = guide.mentions;
  const left = without(rest, ...named);
  const bare =
    files.length + near.length === 0 &&
    searchTerms(left).length <= 1 &&
    wordsIn(left).length > 1 + named.length;
  if (!bare) return [];
  const said = new Set(lastExchange(guide).split('\n'));
  const listed = guide.paths.filter((path) => said.has(`- ${path}`));
  return listed.length > 0 ? listed : filesDiscussed(guide).slice(-1);
}

const transfer =
  (tool: string): Recipe =>
  async (guide) => {
    if (guide.mentions.missing.length > 0) return toNewName(guide, tool);
    const [into, ...others] = guide.mentions.folders;
    const place = into ?? wordsIn(guide.request).at(-1) ?? '';
    const earlier =
      others.length === 0 && searchTerms(place).length > 0 ? pointedBack(guide, [place]) : [];
    if (earlier.length > 0 && !earlier.some((path) => isWithin(path, place)))
      return guide.report([
        await guide.call(tool, { path: patternFor(guide, earlier), to: `${place}/` }),
      ]);
    const outcomes: Outcome[] = [];
    const moved = new Set<string>();
    const parts = await readGroups(guide, 'Move');
    const groups = await resolve(guide, parts);
    const asked = await askWhich(guide, groups);
    if (asked) return asked;
    async function send(places: Map<string, string[]>) {
      for (const [to, members] of places) {
        const entries = await guide.session.workspace.files.list();
        outcomes.push(
          await guide.call(tool, { path: patternFor({ entries }, members), to: `${to}/` }),
        );
      }
    }
    for (const group of groups) {
      if (!group.to || findMentions(group.to, guide.entries).files.length > 0) continue;
      const meant = group.narrowed ? group.paths : await wholeOrDated(guide, group.paths, parts);
      if (!meant)
        return guide.reply(
          'I could not tell which of those files you mean, so I changed nothing. Can you name them, or a word that is in each?',
          'gave_up',
        );
      const paths = meant.filter((path) => !moved.has(path));
      const places = await placesFor(guide, paths, group.to);
      const left = paths.length - sum(places.values(), (members) => members.length);
      const word = statedAttribute(guide);
      if (word && left > 0) {
        const content = `I found no ${word} in the name or the text of ${counted(left, 'file')}, which I left in place.`;
        outcomes.unshift({ status: places.size > 0 ? 'ok' : 'error', content });
      }
      await send(places);
      for (const path of paths) moved.add(path);
    }
    if (outcomes.length === 0 && into && others.length === 0 && guide.mentions.files.length === 0) {
      const word = statedAttribute(guide) ?? (await impliedAttribute(guide));
      const paths = guide.paths.filter((path) => folderOf(path) === into);
      if (word) await send(await byAttribute(guide, paths, into, word));
    }
    return outcomes.length > 0 ? guide.report(outcomes) : undefined;
  };

export const move = transfer('move_file');
export const copy = transfer('copy_file');
