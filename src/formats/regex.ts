import { RE2JS } from 're2js';
import { messageOf } from '../core/failure';
import { escapeRegex } from './escape-regex';

const MAX_PATTERN = 2000;

export interface Regex {
  /** Whether it matches anywhere in the text. */
  test(text: string): boolean;
}

/** Matching takes time linear in the text, whatever the pattern. `^` and `$` match at each line. */
export function compileRegex(pattern: string, { ignoreCase = false, literal = false } = {}): Regex {
  if (pattern.length > MAX_PATTERN) {
    throw new Error(`A pattern may be at most ${MAX_PATTERN} characters. Use a shorter one.`);
  }
  // Without repetition or groups the built-in engine cannot backtrack far, and it is much faster.
  if (literal || !/[\\()[\]{}*+?]/.test(pattern)) {
    const source = literal ? escapeRegex(pattern) : pattern;
    return new RegExp(source, ignoreCase ? 'imu' : 'mu');
  }
  try {
    return RE2JS.compile(pattern, RE2JS.MULTILINE | (ignoreCase ? RE2JS.CASE_INSENSITIVE : 0));
  } catch (error) {
    const reason = /\(\?<?[=!]|\\[1-9]/.test(pattern)
      ? 'lookahead, lookbehind and backreferences are not supported. Match the text itself'
      : `${messageOf(error).replace('error parsing regexp: ', '')}. Put \\ before a symbol to match it`;
    throw new Error(`The pattern is not valid: ${reason}.`, { cause: error });
  }
}
