const SPACE = ' \\t\\n\\r\\f\\v';
const NOT_SPACE = '\\0-\\x08\\x0e-\\x1f!-\\uffff';

const OUTSIDE_A_CLASS: Record<string, string> = {
  '.': '[^\\n]',
  '^': '(?<![^\\n])',
  $: '(?![^\\n])',
  '\\s': `[${SPACE}]`,
  '\\S': `[${NOT_SPACE}]`,
};
const INSIDE_A_CLASS: Record<string, string> = { '\\s': SPACE, '\\S': NOT_SPACE };

export const lowerAscii = (text: string): string =>
  text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());

/**
 * The task format's regexes mean what Python's do with `re.ASCII`: only `\n` ends a line, and only
 * ASCII has case and spaces. JavaScript's flags differ on CRLF files, so their meaning is spelt out.
 * The result is for text that has been through `lowerAscii`.
 */
export function compilePattern(source: string): RegExp {
  let inClass = false;
  return new RegExp(
    source.replace(/\\[^]|[^]/g, (token) => {
      if (token === '[' || token === ']') inClass = token === '[';
      const spelt = (inClass ? INSIDE_A_CLASS : OUTSIDE_A_CLASS)[token];
      return spelt ?? (token.length === 1 ? lowerAscii(token) : token);
    }),
  );
}
