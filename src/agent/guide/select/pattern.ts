import { extensionOf } from '../../../core/path';
import { globMatcher } from '../../../formats/glob';
import type { Guide } from '../guide';

/** One `path` argument that stands for exactly these files. */
export function patternFor(guide: Pick<Guide, 'entries'>, paths: string[]): string {
  const [first = ''] = paths;
  if (paths.length === 1) return first;
  const parts = first.split('/').slice(0, -1);
  const folders = parts.map((_, depth) => `${parts.slice(0, parts.length - depth).join('/')}/`);
  const patterns = [...folders, ''].flatMap((folder) =>
    ['*', '**/*'].flatMap((deep) => [`${folder}${deep}.${extensionOf(first)}`, `${folder}${deep}`]),
  );
  const start = paths.reduce((shared, path) => {
    while (!path.startsWith(shared)) shared = shared.slice(0, -1);
    return shared;
  }, first);
  if (!/[,{}*?[\]\\]/.test(start)) patterns.push(`${start}*`);
  const wanted = new Set(paths);
  const exact = patterns.find((pattern) => {
    const matches = globMatcher(pattern, { ignoreCase: true });
    const found = guide.entries.filter(({ path }) => matches(path));
    return found.length === wanted.size && found.every(({ path }) => wanted.has(path));
  });
  return exact ?? `{${paths.map((path) => path.replace(/[,{}*?[\]\\]/g, '\\$&')).join(',')}}`;
}
