const LONGEST_SPAN = 9;
const MOST_WORDS = 60;

/** A word with the signs that belong to it, as in `£3.50`, `docs/a.md`, `*.log` and `15%`. */
const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|[\p{Sc}#@*.+]{0,2}[\p{L}\p{N}_](?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{N}\p{M}_]|[-./:@'’,](?=[\p{L}\p{N}*]))*[%\p{Sc}]?/gu;

export const wordsIn = (text: string): string[] => text.match(WORD) ?? [];

/** Every run of a few words in the text. Choosing among them, a model can quote but not invent. */
export function spansOf(text: string, longest = LONGEST_SPAN): string[] {
  const words = [...text.matchAll(WORD)].slice(0, MOST_WORDS);
  const spans = words.flatMap((first, at) =>
    words
      .slice(at, at + longest)
      .map((last) => text.slice(first.index, last.index + last[0].length)),
  );
  return [...new Set(spans.filter((span) => !/["\n]|(?<!\b\p{Lu}\p{Ll}?)[.!?;] /u.test(span)))];
}

export const quotedIn = (text: string): string[] =>
  [
    ...text.matchAll(
      /"([^"]+)"|[“„«]\s?([^”“»]+?)\s?[”“»]|`([^`]+)`|「([^」]+)」|(?<![\p{L}\p{N}])['‘](.+?)['’](?![\p{L}\p{N}])/gu,
    ),
  ].map((match) => match.slice(1).find(Boolean) ?? '');

/** Splits off text that the user set apart, after a colon, to be used as it stands. */
export function dictated(
  request: string,
  inline = false,
): { instruction: string; text: string } | undefined {
  const [, instruction, text] =
    /^([^]*?)[:：][ \t]*\r?\n+([^]*\S)\s*$/.exec(request) ??
    (inline ? /^(.*?[^\s\d])[:：] +(.*\S)\s*$/.exec(request) : null) ??
    [];
  if (!instruction || !text || instruction.split('"').length % 2 === 0) return undefined;
  return {
    instruction,
    text: /^```.*\n([^]*?)\n```$|^"([^"]*)"\.?$/.exec(text)?.slice(1).find(Boolean) ?? text,
  };
}

/** The text with each of the parts blanked out. */
export const without = (text: string, ...parts: string[]): string =>
  parts.reduce((rest, part) => (part ? rest.replaceAll(part, ' ') : rest), text);

export const oneLine = (text: string): string => text.replace(/\s+/g, ' ').trim();

/** The pattern of a word: `A-9` for `HW-20`, `Aa` for `Leeds`. Words of one kind tend to share it. */
export const shapeOf = (text: string): string =>
  text
    .replace(/\p{Ll}+/gu, 'a')
    .replace(/\p{Lu}+/gu, 'A')
    .replace(/\d+/g, '9');

/** The part of the text, between marks of punctuation, that holds `words`; or else all of it. */
export const clauseWith = (text: string, words: string): string =>
  oneLine(
    text.split(/[,;.!?] /).find((clause) => clause.toLowerCase().includes(words.toLowerCase())) ??
      text,
  );
