import { pageAt, type DocumentText, type GrepQuery, type GrepResult } from '../core/workspace';
import { compileRegex } from './regex';

const SHOWN = 200;

/** Nobody can see that a space is non-breaking, or that an accent is a character of its own. */
const asTyped = (text: string) =>
  /[\u0300-\u036f\u00a0\u202f]|[\u3099-\u309a]/.test(text)
    ? text.normalize('NFC').replace(/[\u00a0\u202f]/g, ' ')
    : text;

/** A long line is cut down to a stretch that holds a match, if one is short enough to fit. */
function shorten(line: string, matches: (text: string) => boolean): string {
  if (line.length <= SHOWN) return line;
  let start = 0;
  while (start < line.length && !matches(line.slice(start, start + SHOWN))) start += SHOWN / 2;
  if (start >= line.length) start = 0;
  const part = line.slice(start, start + SHOWN).replace(/^[\udc00-\udfff]|[\ud800-\udbff]$/g, '');
  return `${start ? '…' : ''}${part}${start + SHOWN < line.length ? '…' : ''}`;
}

/** Gathers the lines that match, from one document after another. */
export function lineScanner({ pattern, literal, ignoreCase, limit }: GrepQuery) {
  const regex = compileRegex(asTyped(pattern), { literal, ignoreCase });
  const matches = (text: string) => regex.test(text);
  // These match differently in a line than in a whole file, above all one with CRLF.
  const anchored = !literal && /\$|\\[Az]/.test(pattern);
  const result: GrepResult = { lines: [], files: [], skipped: [] };

  function add(path: string, document: DocumentText) {
    const text = asTyped(document.text);
    if (!anchored && !matches(text)) return;
    let count = 0;
    for (let start = 0, line = 1; start < text.length; line++) {
      const found = text.indexOf('\n', start);
      const end = found < 0 ? text.length : found;
      const content = text.slice(start, text[end - 1] === '\r' ? end - 1 : end);
      start = end + 1;
      if (!matches(content)) continue;
      count++;
      if (result.lines.length >= limit) continue;
      result.lines.push({ path, line, ...pageAt(document, line), text: shorten(content, matches) });
    }
    if (count) result.files.push({ path, lines: count });
  }

  return { add, result };
}
