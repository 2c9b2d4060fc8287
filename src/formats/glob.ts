import picomatch from 'picomatch';
import { nameOf } from '../core/path';

/** Brackets and parentheses are common in real file names, so they alone do not make a glob. */
export const isGlob = (text: string): boolean => /[*?]|\{.*,.*\}/.test(text);

/** With `anywhere`, a pattern without a slash matches file names in every folder. */
export function globMatcher(
  pattern: string,
  { anywhere = false, ignoreCase = false } = {},
): (path: string) => boolean {
  const matches = picomatch(pattern.replace(/[()]/g, '\\$&'), {
    dot: true,
    nocase: ignoreCase,
    nonegate: true,
    windows: false,
  });
  return anywhere && !pattern.includes('/')
    ? (path) => matches(nameOf(path))
    : (path) => matches(path);
}
