import type { GrepQuery, GrepResult } from '../../core/workspace';

type Way = Pick<GrepQuery, 'literal' | 'ignoreCase'>;

/**
 * Models mean `$5.00` and `f(x)` as text, and write capitals that the file lacks. So a pattern that
 * finds nothing is tried as plain text, then in any case. A lower-case pattern matches any case.
 */
export async function grepLeniently(
  pattern: string,
  grep: (way: Way) => Promise<GrepResult>,
): Promise<GrepResult & { remark: string }> {
  const capitals = /\p{Lu}/u.test(pattern.replace(/\\./g, ''));
  const literals = /[\\^$*+?()[\]{}|]/.test(pattern) ? [false, true] : [false];
  let empty: GrepResult = { lines: [], files: [], skipped: [] };
  let fault: unknown;
  for (const ignoreCase of capitals ? [false, true] : [true]) {
    for (const literal of literals) {
      try {
        const result = await grep({ literal, ignoreCase });
        const how = [literal && 'as plain text', capitals && ignoreCase && 'in any case'].filter(
          Boolean,
        );
        if (result.files.length)
          return { ...result, remark: how.length ? ` (${how.join(', ')})` : '' };
        empty = result;
      } catch (error) {
        fault ??= error;
      }
    }
  }
  if (fault) throw fault;
  return { ...empty, remark: '' };
}
