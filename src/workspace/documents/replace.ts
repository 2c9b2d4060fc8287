import { excerpt } from '../../core/wording';
import { escapeRegex } from '../../formats/escape-regex';
import { fold } from '../../formats/nearest';
import { lineEnding, withLineEnding } from '../../formats/text-edit';

const ANY_LINE_ENDING = '(?:\\r\\n|\\r(?!\\n)|(?<!\\r)\\n)';
const ANY_SPACE = '[ \\u00a0\\u202f]';
const WORD = /[\p{L}\p{N}\p{M}_]/u;

/** Matches the text exactly, but for what cannot be seen: kinds of line ending, space and accent. */
function finder(text: string, wholeWords = false): RegExp {
  const spellings = [...new Set([text, text.normalize('NFC'), text.normalize('NFD')])].map(
    (spelling) =>
      withLineEnding(escapeRegex(spelling).replace(/[ \u00a0\u202f]/g, ANY_SPACE), ANY_LINE_ENDING),
  );
  const edge = (around: string, character = '') =>
    wholeWords && WORD.test(character) ? `(${around}${WORD.source})` : '';
  const characters = [...text];
  return new RegExp(
    `${edge('?<!', characters[0])}(?:${spellings.join('|')})${edge('?!', characters.at(-1))}`,
    'gu',
  );
}

/** Where each match of `wanted` starts and ends, those that overlap too. */
export function findMatches(text: string, wanted: string, wholeWords?: boolean) {
  const pattern = finder(wanted, wholeWords);
  const [starts, ends]: [number[], number[]] = [[], []];
  for (let match; (match = pattern.exec(text));) {
    starts.push(match.index);
    ends.push(pattern.lastIndex);
    pattern.lastIndex = match.index + ((text.codePointAt(match.index) ?? 0) > 0xffff ? 2 : 1);
  }
  return { starts, ends };
}

export function replaceAll(
  text: string,
  { starts, ends }: ReturnType<typeof findMatches>,
  replacement: string,
) {
  const hasLines = /[\r\n]/.test(replacement);
  const usual = hasLines ? lineEnding(text) : '';
  const parts: string[] = [];
  let from = 0;
  for (const [index, at] of starts.entries()) {
    if (at < from) continue;
    // In a file with mixed endings, new lines end like the line that they are put into.
    const near = hasLines && /\r\n?|\n/.exec(text.slice(at, at + 2000))?.[0];
    parts.push(
      text.slice(from, at),
      hasLines ? withLineEnding(replacement, near || usual) : replacement,
    );
    from = ends[index] ?? at;
  }
  return { text: [...parts, text.slice(from)].join(''), count: parts.length / 2 };
}

/** The line that holds a position, as `line 3: text`. */
export function lineAt(text: string, at: number): string {
  let [number, start] = [1, 0];
  for (let end; (end = text.indexOf('\n', start)) >= 0 && end < at; start = end + 1) number++;
  const from = Math.max(start, at - 60);
  return `line ${number}: ${quote(text.slice(from, from + 160).split(/[\r\n]/)[0] ?? '')}`;
}

const quote = (text: string) => `\`${text.replaceAll('\r', '').replaceAll('\n', '\\n')}\``;

/** Nothing is edited by likeness. The likeliest lines are only quoted, exactly, for the next try. */
export function nearestLines(text: string, wanted: string): string {
  const triples = (line: string) => {
    const plain = ` ${fold(excerpt(line, 400))} `;
    return new Set(Array.from(plain.slice(2), (_, at) => plain.slice(at, at + 3)));
  };
  const wantedLines = wanted.trim().split('\n');
  const target = triples(wanted);
  const words = fold(wanted).match(/[\p{L}\p{N}]{2,}/gu) ?? [];
  const lines = text.split(/\r\n?|\n/);
  // In a long file, only lines that share a word are worth the comparison.
  const clue =
    lines.length > 2000
      ? new RegExp(
          words
            .sort((a, b) => b.length - a.length)
            .slice(0, 3)
            .join('|'),
          'i',
        )
      : /\S/;
  const span = Math.min(wantedLines.length, 4);
  const scored: { index: number; score: number }[] = [];
  for (const [index, line] of lines.entries()) {
    if (scored.length >= 3000) break;
    if (!clue.test(line)) continue;
    const own = triples(lines.slice(index, index + span).join('\n'));
    const shared = [...target].filter((triple) => own.has(triple)).length;
    scored.push({ index, score: shared / (target.size + own.size / 10) });
  }
  return scored
    .filter(({ score }) => score >= 0.25)
    .sort((a, b) => b.score - a.score)
    .slice(0, span > 1 ? 1 : 3)
    .map(
      ({ index }) =>
        `line ${index + 1}: ${quote(
          lines
            .slice(index, index + span)
            .join('\n')
            .slice(0, 200 * span),
        )}`,
    )
    .join('; ');
}
