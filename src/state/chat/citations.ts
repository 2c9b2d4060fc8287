import type { FileInfo } from '../../core/files';
import { nameOf } from '../../core/path';

interface Piece {
  text: string;
  cites?: { path: string; at: { line?: number; page?: number } };
}

const WORD = /[A-Za-z0-9]+/g;
const LAST_WORD = /[A-Za-z0-9]*$/;
const INSIDE_A_NAME = /[\p{Script=Latin}\d_-][./]?$/u;
const NAME_GOES_ON = /^[._/-][A-Za-z0-9]/;
const PLACE =
  /^(?:(?::|#L|,? lines? )(?<line>\d+)(?:[-–]\d+)?|(?:,? |:)(?:pages?|p\.) ?(?<page>\d+)| \((?:lines? (?<inLine>\d+)|(?:page|p\.) ?(?<inPage>\d+))\))/i;

const finders = new WeakMap<readonly FileInfo[], ReturnType<typeof citationFinder>>();

/** Cuts text into plain pieces and mentions of files. Only files that exist are cited. */
export function citationsIn(text: string, files: readonly FileInfo[]): Piece[] {
  const find =
    finders.get(files) ??
    citationFinder(files.filter(({ kind }) => kind === 'file').map(({ path }) => path));
  finders.set(files, find);
  return find(text);
}

function citationFinder(paths: readonly string[]): (text: string) => Piece[] {
  // A bare file name stands for its path, unless two files share it.
  const known = new Map<string, string | undefined>();
  for (const path of paths) known.set(nameOf(path), known.has(nameOf(path)) ? undefined : path);
  for (const path of paths) known.set(path, path);
  const endings = new Set(paths.map((path) => LAST_WORD.exec(path.slice(-40))?.[0]));
  const longest = paths.reduce((most, path) => Math.max(most, path.length), 0);

  function nameEndingAt(text: string, from: number, end: number) {
    for (let start = Math.max(from, end - longest); start < end; start++) {
      const path = known.get(text.slice(start, end));
      if (path && !INSIDE_A_NAME.test(text.slice(Math.max(0, start - 2), start))) {
        return { start, path };
      }
    }
    return undefined;
  }

  return (raw) => {
    const text = raw.normalize('NFC');
    const pieces: Piece[] = [];
    let done = 0;
    for (const word of text.matchAll(WORD)) {
      const end = word.index + word[0].length;
      const after = text.slice(end, end + 40);
      if (!endings.has(word[0]) || NAME_GOES_ON.test(after)) continue;
      const name = nameEndingAt(text, done, end);
      const place = PLACE.exec(after);
      // A file called "notes" does not make a link of the word.
      if (!name || (!place && !/[./]/.test(text.slice(name.start, end)))) continue;
      const { inLine, inPage, line = inLine, page = inPage } = place?.groups ?? {};
      pieces.push({ text: text.slice(done, name.start) });
      done = end + (place?.[0].length ?? 0);
      pieces.push({
        text: text.slice(name.start, done),
        cites: {
          path: name.path,
          at: line ? { line: Number(line) } : page ? { page: Number(page) } : {},
        },
      });
    }
    return [...pieces, { text: text.slice(done) }].filter(({ text }) => text);
  };
}
