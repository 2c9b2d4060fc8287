import { extensionOf, folderOf, isWithin, joinPath, nameOf, stemOf } from '../../../core/path';
import { excerpt } from '../../../core/wording';
import { fold } from '../../../formats/nearest';
import type { Guide, Outcome, Recipe } from '../guide';
import { renameAll } from './rename-all';
import { filesDiscussed } from '../history';
import { selectFiles } from '../select/select-files';
import { oneLine, shapeOf, spansOf, without, wordsIn } from '../spans';

const MOST_RENAMED = 40;
const SUBJECT_EXAMPLES = `User: call the stuff folder attic
That changes the name of the folder.
User: give about.md the heading Our Story
That changes the heading.
User: in scans, make the names lower case
That changes the names of the files.
User: rename a.txt to old
That changes the name of the file.
`;
const NAME_EXAMPLE = `File x1.txt: Letter from Ana Ruiz. Written on 5 May 2021.
In the form of smith_2019-12-31.txt, its own name is: ruiz_2021-05-05.txt
`;

/** The one file that the message is about, if there is plainly one. */
function oneFile(guide: Guide): string | undefined {
  const { files, near } = guide.mentions;
  if (files.length > 0) return files.length === 1 ? files[0] : undefined;
  return near.length === 1 ? near[0] : near.length === 0 ? filesDiscussed(guide).at(-1) : undefined;
}

/** One file to one new name, which stays in its folder unless another is named. */
export async function toNewName(guide: Guide, tool: string) {
  const { missing, folders, files } = guide.mentions;
  const [path, name] = [oneFile(guide), missing.at(-1)];
  if (!path || !name || missing.length > 1) return undefined;
  // A name that is close to the guessed file's may be a slip for the file to act on, not its new name.
  if (files.length === 0 && extensionOf(path) !== extensionOf(name)) return undefined;
  const folder = folders.findLast((each) => !isWithin(path, each)) ?? folderOf(path);
  const to = name.includes('/') ? name : joinPath(folder, name);
  return guide.report([await guide.call(tool, { path, to })]);
}

/** `.txt` to `.md`. */
const changeExtension: Recipe = async (guide) => {
  const { files, folders, rest } = guide.mentions;
  const [from, to, ...more] = wordsIn(rest).flatMap((word) => /^\*?(\.\w+)$/.exec(word)?.[1] ?? []);
  if (!from || !to || more.length > 0 || files.length > 0) return undefined;
  const path = joinPath(folders[0] ?? '', `**/*${from}`);
  return guide.report([await guide.call('move_file', { path, to: `*${to}` })]);
};

const DATE = /\d{4}-\d\d(?:-\d\d)?/;

/** A model gets the parts of a name right more often than their order, so a date is put where the example has it. */
function inOrderOf(example: string, name: string): string {
  const [date, word] = [DATE, /\p{L}+/u].map((part) => part.exec(name)?.[0]);
  const simple = [example, name].every((each) => stemOf(each).match(/\p{L}+/gu)?.length === 1);
  return date && word && simple && DATE.test(example)
    ? example.replace(/\p{L}+/u, word).replace(DATE, date)
    : name;
}

/** Many files, each named after the example from its old name and its text. All are named or none. */
const byExample: Recipe = async (guide) => {
  const { request, mentions } = guide;
  const example = mentions.missing.at(-1);
  if (!example || mentions.files.length > 0) return undefined;
  const { paths, folder } = await selectFiles(guide, mentions.rest, {
    byName: false,
    byContent: false,
  });
  const alike = paths.filter((path) => extensionOf(path) === extensionOf(example));
  if (!folder || alike.length < 2 || alike.length > MOST_RENAMED || mentions.near.length === 1)
    return undefined;
  const names = new Map<string, string>();
  for (const path of alike) {
    const text = excerpt((await guide.text(path)) ?? '', 300);
    const lead = `${NAME_EXAMPLE}File ${nameOf(path)}: ${text}\nIn the form of ${nameOf(example)}, its own name is:`;
    const written = await guide.write(
      { label: `What is ${nameOf(path)} to be called?`, prompt: without(request, example), lead },
      30,
      '\n',
    );
    const name = inOrderOf(nameOf(example), written.text);
    const known = fold(`${path} ${text} ${without(request, example)} ${extensionOf(example)}`);
    const invented = (fold(name).match(/\p{L}+|\d{3,}/gu) ?? []).some(
      (word) => !known.includes(word),
    );
    if (invented || shapeOf(name) !== shapeOf(nameOf(example)) || names.has(name)) return undefined;
    names.set(name, path);
  }
  const outcomes: Outcome[] = [];
  for (const [name, path] of names) {
    outcomes.push(await guide.call('move_file', { path, to: joinPath(folderOf(path), name) }));
  }
  return guide.report(outcomes);
};

/** A file or folder whose new name has no extension to be known by. */
const toBareName: Recipe = async (guide) => {
  const { files, folders, missing, rest } = guide.mentions;
  const [path, ...others] = files.length > 0 ? files : folders;
  if (!path || others.length > 0 || missing.length > 0) return undefined;
  const odds = await guide.weighWords(
    {
      label: 'What is renamed?',
      prompt: 'Say what each request changes.',
      lead: `${SUBJECT_EXAMPLES}User: ${oneLine(guide.request)}\nThat changes the`,
    },
    {
      itself: files.length > 0 ? 'name filename' : 'name',
      inside: files.length > 0 ? 'title heading line column' : 'names',
    },
  );
  if (odds.inside > 0.4) return files.length > 0 ? undefined : renameAll(guide);
  const question = {
    label: 'What is the new name?',
    prompt: oneLine(guide.request),
    lead: `The new name of "${path}" is "`,
  };
  const name = await guide.choose(
    question,
    spansOf(without(rest, nameOf(path)), 4),
    (span) => `${span}"`,
  );
  if (!name) return undefined;
  const extension =
    files.length > 0 && extensionOf(path) && !extensionOf(name) ? `.${extensionOf(path)}` : '';
  const to = name.includes('/') ? name : joinPath(folderOf(path), name + extension);
  return guide.report([await guide.call('move_file', { path, to })]);
};

export const renames: Recipe[] = [
  changeExtension,
  byExample,
  (guide) => toNewName(guide, 'move_file'),
  toBareName,
];
