import { fold, similarity } from '../../../formats/nearest';
import { isTableFile } from '../../../core/tables';
import type { Guide } from '../guide';
import { oneLine, shapeOf, wordsIn } from '../spans';
import { linesOf, type Line } from './lines';

const EXAMPLES = `Request: the bus goes at 9:40 now
Before: Bus: 9:15, stop C
After: Bus: 9:40, stop C

Request: I paid the gas bill, mark it
Before: * [ ] Pay the gas bill
After: * [x] Pay the gas bill

Request: let Ana do the bins
Before: Bins - Tom
After: Bins - Ana

Request: I misspelled 'freind', correct that
Before: She is a good freind of mine.
After: She is a good friend of mine.

`;

const TOKEN = /[\p{L}\p{N}_]+(?:[.,:/-]\p{N}+)*|\s+|./gu;

/** The one stretch of whole words in which two texts differ. */
export function difference(before: string, after: string): { old: string; replacement: string } {
  const [a, b] = [before.match(TOKEN) ?? [], after.match(TOKEN) ?? []];
  let [start, end] = [0, 0];
  while (start < Math.min(a.length, b.length) && a[start] === b[start]) start++;
  while (end < Math.min(a.length, b.length) - start && a.at(-1 - end) === b.at(-1 - end)) end++;
  return {
    old: a.slice(start, a.length - end).join(''),
    replacement: b.slice(start, b.length - end).join(''),
  };
}

const keyOf = (line: string) => /^[^:=,;\t]*/.exec(line)?.[0];

const SWITCHES = new Set(['true', 'false', 'yes', 'no', 'on', 'off', 'x', '0', '1']);
const wordsOnly = (text: string): string[] => text.match(/[\p{L}\p{N}_]+/gu) ?? [];

/** Whether every new word is the user's, a respelling of an old one, or a flipped switch. */
export function isGrounded(before: string, after: string, request: string): boolean {
  const known = new Set(wordsOnly(fold(`${before} ${request}`)));
  const old = wordsOnly(difference(before, after).old);
  const respells = (word: string) =>
    !/\d/.test(word) && old.some((other) => similarity(word, other) >= 0.7);
  return wordsOnly(fold(after)).every(
    (word) => known.has(word) || SWITCHES.has(word) || respells(word),
  );
}

/** The line with one of its values swapped for one of the request's that looks like it. */
function substitutions(line: string, request: string, keys: unknown[]): string[] {
  const values = wordsIn(request)
    .slice(1)
    .filter(
      (word) => !fold(line).includes(fold(word)) && shapeOf(word) !== 'a' && !keys.includes(word),
    );
  const said = fold(request);
  return [...line.matchAll(/[\p{L}\p{N}_]+(?:[.:/-][\p{L}\p{N}]+)*/gu)].flatMap(
    ({ 0: word, index }) =>
      values
        .filter(
          (value) =>
            shapeOf(value) === shapeOf(word) && (/\d/.test(word) || !said.includes(fold(word))),
        )
        .map((value) => line.slice(0, index) + value + line.slice(index + word.length)),
  );
}

/** The line as the request wants it, or undefined if the model leaves it as it is. */
export async function rewrite(
  guide: Guide,
  line: Line,
  request: string,
  { insist = true } = {},
): Promise<string | undefined> {
  // Indentation and a closing comma are put back by code, since models drop them.
  const [, indent = '', body = '', tail = ''] = /^(\s*)(.*?)(,?\s*)$/s.exec(line.text) ?? [];
  const header =
    isTableFile(line.path) && line.at > 0 && (await guide.source(line.path))?.split(/\r?\n/, 1)[0];
  const question = {
    label: `How should “${body}” read?`,
    prompt: 'Apply each request to its line. Change as little as you can.',
    lead: `${EXAMPLES}Request: ${oneLine(request)}\n${header ? `Columns: ${header}\n` : ''}Before: ${body}\nAfter:`,
  };
  const { text, cut } = await guide.write(
    question,
    (await guide.session.model.count(body)) + 40,
    '\n',
  );
  let after: string | undefined = tail.includes(',') ? text.trim().replace(/,$/, '') : text.trim();
  const cells = (row: string) => row.replace(/"[^"]*"/g, '').split(/[,;\t]/).length;
  // A line must not take over the name of another: that is the wrong line, rewritten.
  const key = keyOf(after);
  const others = linesOf(line.path, (await guide.source(line.path)) ?? '');
  const usurps = key !== keyOf(body) && others.some(({ text }) => keyOf(text.trim()) === key);
  const sound =
    !usurps &&
    !cut &&
    after !== '' &&
    after !== body &&
    isGrounded(body, after, request) &&
    (!isTableFile(line.path) || cells(after) === cells(body));
  if (!sound)
    after =
      insist || usurps
        ? await guide.choose(
            question,
            substitutions(
              body,
              request.replace(/[.!?] \p{Lu}/gu, (start) => start.toLowerCase()),
              others.map(({ text }) => keyOf(text)),
            ).filter((option) => keyOf(option) === keyOf(body) || keyOf(body) === body),
            (option) => ` ${option}\n`,
          )
        : undefined;
  return after === undefined ? undefined : indent + after + tail;
}
