import type { FileInfo } from '../../core/files';
import { extensionOf, nameOf, stemOf } from '../../core/path';
import { sum, tally } from '../../core/sum';
import { fold } from '../../formats/nearest';
import { queryTerms, searchTerms } from '../../formats/terms';

/** The paths that a message speaks of. Each list is in the order of the message. */
export interface Mentions {
  /** Files named by their path or their whole name. */
  files: string[];
  folders: string[];
  /** Names that look like a file's but are no file's. */
  missing: string[];
  /** Files whose names share rare words with the message, nearest first. */
  near: string[];
  /** The message without the names in `files` and `missing`. */
  rest: string;
}

const PART_OF_NAME = /[A-Za-z0-9_/-]/;
const QUOTED_NAME =
  /(?<![\p{L}\p{N}])["“'`]([\p{L}\p{N}_][^"”'`\n]{0,80}\.[A-Za-z][A-Za-z0-9]{0,4})["”'`]/gu;
const BARE_NAME =
  /(?<![\p{L}\p{N}_@./:*-])[\p{L}\p{N}_][\p{L}\p{N}_./()-]*\.[A-Za-z][A-Za-z0-9]{0,4}(?![\p{L}\p{N}_@(/-]|\.\p{L})/gu;
/** Tells a new file's name from a host name or a missing space after a full stop. */
const EXTENSIONS = new Set(
  'txt md csv tsv json yaml yml toml ini conf cfg log xml html css js ts py sh sql pdf doc docx xls xlsx rtf eml ics vcf tex bak old zip png jpg jpeg gif svg'.split(
    ' ',
  ),
);

/** Where `name` stands in `text` on its own, and not as part of a longer name. */
function placeOf(name: string, text: string): number {
  for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + 1)) {
    const after = text.slice(at + name.length, at + name.length + 2);
    const before = text.slice(Math.max(0, at - 2), at).replace(/^\.\/$|\s\/$/, ' ');
    const joined = PART_OF_NAME.test(before.slice(-1)) || /\w\.$/.test(before);
    if (!joined && !/^(?:[\w-]|[./]\w)/.test(after)) return at;
  }
  return -1;
}

/** Longer names first, each taken out of the text, so that `my notes.txt` is not also `notes.txt`. */
function findNamed(text: string, paths: string[], isName: (name: string) => boolean) {
  let lower = text.toLowerCase();
  let rest = lower.length === text.length ? text : lower;
  const owners = new Map<string, string[]>();
  for (const path of paths) {
    for (const name of new Set([path.toLowerCase(), nameOf(path).toLowerCase()])) {
      if (lower.includes(name) && isName(name))
        owners.set(name, [...(owners.get(name) ?? []), path]);
    }
  }
  const found: { at: number; path: string }[] = [];
  for (const [name, all] of [...owners].sort(([a], [b]) => b.length - a.length)) {
    const exact = all.filter((path) => path.toLowerCase() === name);
    for (let at; (at = placeOf(name, lower)) >= 0;) {
      const blank = (from: string) =>
        from.slice(0, at) + ' '.repeat(name.length) + from.slice(at + name.length);
      [lower, rest] = [blank(lower), blank(rest)];
      found.push(...(exact.length > 0 ? exact : all).map((path) => ({ at, path })));
    }
  }
  return { paths: [...new Set(found.sort((a, b) => a.at - b.at).map(({ path }) => path))], rest };
}

/** Each path's score for sharing words with `text`: the rarer among the paths, the higher. */
export function nameScores(text: string, paths: readonly string[]): Map<string, number> {
  const wanted = queryTerms(text);
  // Stemming every name is slow in a large workspace, and a shared term starts alike.
  const starts = [...wanted.keys()].map((term) => term.slice(0, 3));
  const shared = paths.flatMap((path) => {
    const stem = stemOf(path);
    const plain = fold(stem);
    if (!starts.some((start) => plain.includes(start))) return [];
    const own = [...new Set(searchTerms(stem))];
    return [{ path, own, terms: own.filter((term) => wanted.has(term)) }];
  });
  const holders = tally(shared.flatMap(({ terms }) => terms));
  const rarity = (term: string) => Math.log(1 + paths.length / (holders.get(term) ?? 1));
  return new Map(
    shared
      .filter(({ terms }) => terms.length > 0)
      .map(({ path, own, terms }): [string, number] => [
        path,
        sum(terms, rarity) * (0.8 + (0.2 * terms.length) / own.length),
      ])
      .sort(([, a], [, b]) => b - a),
  );
}

export function findMentions(message: string, entries: readonly FileInfo[]): Mentions {
  const pathsOf = (kind: FileInfo['kind']) =>
    entries.filter((entry) => entry.kind === kind).map(({ path }) => path);
  const all = pathsOf('file');
  const known = new Set(all.map(extensionOf));
  const missing: string[] = [];
  const takeMissing = (whole: string, name: string) => {
    if (!EXTENSIONS.has(extensionOf(name)) && !known.has(extensionOf(name))) return whole;
    if (!missing.includes(name)) missing.push(name);
    return ' '.repeat(whole.length);
  };
  // A name in quotes is taken whole, even if its last word is the name of a file.
  const unquoted = message
    .normalize('NFC')
    .replace(QUOTED_NAME, (whole, name: string) =>
      all.some((path) => `/${path}`.toLowerCase().endsWith(`/${name}`.toLowerCase()))
        ? whole
        : takeMissing(whole, name),
    );
  // A name with no extension is also a word, so it only counts as a near name.
  const files = findNamed(unquoted, all, (name) => /[./]/.test(name));
  const rest = files.rest.replace(BARE_NAME, (name) => takeMissing(name, name));
  missing.sort((a, b) => message.indexOf(a) - message.indexOf(b));
  const scores = [...nameScores(rest, all)];
  const best = scores[0]?.[1] ?? 0;
  return {
    files: files.paths,
    folders: findNamed(rest, pathsOf('folder'), () => true).paths,
    missing,
    near: scores.filter(([, score]) => score >= best * 0.7).map(([path]) => path),
    rest,
  };
}
