import type { FileInfo } from '../../core/files';
import { extensionOf, nameOf } from '../../core/path';
import { plainLetters } from '../../formats/nearest';

const LONGEST = 48;

/** The words that SQLite will not take as a bare name. */
export const RESERVED = new Set(
  `add all alter and as autoincrement between case cast check collate commit constraint create
  current_date current_time current_timestamp default deferrable delete distinct drop else escape
  except exists foreign from group having in index insert intersect into is isnull join limit not
  nothing notnull null on or order primary raise references returning select set table then to
  transaction union unique update using values when where`.split(/\s+/),
);

const SIGNS: Record<string, string> = { $: 'usd', '€': 'eur', '£': 'gbp', '¥': 'yen', '#': 'no' };

/** Lower-case words joined by underscores. Only Latin letters lose their accents: other scripts need their marks. */
export const slug = (text: string): string =>
  plainLetters(
    text
      .normalize('NFKD')
      .toLowerCase()
      .replace(/(?<=[a-z])\p{M}+|['’]/gu, ''),
  )
    .replaceAll('%', ' pct ')
    .normalize('NFC')
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, '_')
    .replace(/^_|_$/g, '');

/** The same for all spellings of one name: `Unit Price`, `unit_price`, `UnitPrice`. */
export const looseKey = (text: string): string => slug(text).replaceAll('_', '');

/** A name that needs no quotes. `prefix` goes before one that would start with a digit. */
function identifier(text: string, prefix: string): string {
  const name = slug(text);
  if (/^(\d|sqlite_|$)/.test(name)) return `${prefix}_${name}`;
  return RESERVED.has(name) ? `${name}_` : name;
}

/** Takes `name`, or failing that `name_2`, `name_3` and so on. */
export function claim(name: string, taken: Set<string>): string {
  let free = name;
  for (let n = 2; taken.has(free); n++) free = `${name.replace(/_$/, '')}_${n}`;
  taken.add(free);
  return free;
}

export function columnNames(headers: string[]): string[] {
  const bare = headers.map((header) => slug(header.replace(/(?<=\S\s*)\[(\d+|[a-z])\]/g, '')));
  const taken = new Set<string>();
  return headers.map((header, index) => {
    let name = bare[index] ?? '';
    if (name === '' || bare.indexOf(name) !== bare.lastIndexOf(name)) {
      name = slug(header.replace(/[$€£¥#]/g, (sign) => ` ${SIGNS[sign]} `));
    }
    if (name.length > LONGEST) name = name.slice(0, LONGEST).replace(/_[^_]*$/, '');
    const prefix = /^(1[5-9]|20)\d\d$/.test(name) ? 'year' : 'col';
    return claim(name ? identifier(name, prefix) : `col_${index + 1}`, taken);
  });
}

export const withoutExtension = (path: string): string => path.replace(/\.[^./]+$/, '');

const rank = (path: string) => path.split('/').length * 2 + (extensionOf(path) === 'csv' ? 0 : 1);

/**
 * Each file's table name. Where names clash, the file nearest the root keeps the short one, and a
 * CSV before another kind; with no clear first, each takes its folder into its name.
 */
export function fileNames(files: readonly FileInfo[]): Map<string, string> {
  const rivals = new Map<string, string[]>();
  for (const { path } of files) {
    const name = identifier(withoutExtension(nameOf(path)), 't');
    rivals
      .set(name, rivals.get(name) ?? [])
      .get(name)
      ?.push(path);
  }
  const names = new Map<string, string>();
  const taken = new Set<string>();
  for (const [name, paths] of rivals) {
    const [first = '', second] = paths.sort((a, b) => rank(a) - rank(b));
    if (!second || rank(first) < rank(second)) names.set(first, claim(name, taken));
  }
  for (const { path } of files) {
    if (names.has(path)) continue;
    const name = identifier(withoutExtension(path), 't');
    names.set(path, claim(taken.has(name) ? identifier(path, 't') : name, taken));
  }
  return names;
}
