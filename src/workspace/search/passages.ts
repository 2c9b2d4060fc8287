const TARGET = 350;
/** A paragraph or record up to this long is never divided. */
const LONGEST = 520;

export interface Span {
  start: number;
  end: number;
  line: number;
  /** The headings above it, outermost first. */
  headings: string[];
}

interface Line {
  start: number;
  end: number;
  line: number;
}

function headingLevel(line: string, alone: boolean): number {
  const marks = /^(#{1,6}) /.exec(line)?.[1];
  if (marks) return marks.length;
  if (/^\[[^\]]+\]$/.test(line)) return 7;
  // In plain text and PDFs a heading is a short numbered or capitalised line that is no sentence.
  const titled =
    /^(?:(?:chapter|section|article|part|appendix) \w+|\d+(?:\.\d+)*\.?) \p{L}|^\p{Lu}[^\p{Ll}]{3,}$/iu;
  const plain = alone && line.length < 70 && !/[.,;!?]$|[:|] /.test(line);
  return plain && (/^\p{Lu}/u.test(line) || titled.test(line)) ? 7 : 0;
}

/** Runs of lines between blank lines. A marked heading or page is a run of its own. */
function* blocksOf(text: string): Generator<Line[]> {
  let block: Line[] = [];
  for (let start = 0, line = 1; start < text.length; line++) {
    const found = text.indexOf('\n', start);
    const end = found < 0 ? text.length : found;
    const content = text.slice(start, end).trim();
    const marked = /^#{1,6} |^\[[^\]]+\]$/.test(content);
    if ((marked || !content) && block.length) {
      yield block;
      block = [];
    }
    if (marked) yield [{ start, end, line }];
    else if (content) block.push({ start, end, line });
    start = end + 1;
  }
  if (block.length) yield block;
}

/** A long line is cut after sentences, else between words. */
function* pieces(text: string, { start, end, line }: Line): Generator<Line> {
  while (end - start > LONGEST) {
    const window = text.slice(start, start + TARGET + 60);
    const cut =
      [/^.{120,}(?:[.!?]["”)]? |[。！？])/s, /^.{120,}[\s,;]/s, /^.*[^\ud800-\udbff]/s]
        .map((pattern) => pattern.exec(window)?.[0].length)
        .find(Boolean) ?? window.length;
    yield { start, end: start + cut, line };
    start += cut;
  }
  yield { start, end, line };
}

/** Whether a line carries on the one before it: it is indented, or in the middle of a sentence. */
const continues = (text: string, start: number) =>
  /^[ \t}\]]|^\p{Ll}/u.test(text.slice(start, start + 2)) &&
  !/[.!?}],?\s*$/.test(text.slice(Math.max(0, start - 4), start));

/** Cuts a text into passages that keep a paragraph or record whole, and a heading with what follows. */
export function splitPassages(text: string, paged: boolean): Span[] {
  const spans: Span[] = [];
  let trail: { level: number; text: string }[] = [];
  let headings: string[] = [];
  let open: Span | undefined;
  let onlyHeadings = false;

  function take({ start, end, line }: Line, room: number) {
    if (open && (onlyHeadings || end - open.start <= room)) Object.assign(open, { end, headings });
    else spans.push((open = { start, end, line, headings }));
    onlyHeadings = false;
  }

  for (const block of blocksOf(text)) {
    const [first, last] = [block[0], block.at(-1)];
    if (!first || !last) continue;
    const opening = text.slice(first.start, Math.min(first.end, first.start + 200)).trim();
    if (paged && /^\[page \d+\]$/.test(opening)) {
      open = undefined;
      continue;
    }
    const level = first.end - first.start < 200 ? headingLevel(opening, block.length === 1) : 0;
    if (level) {
      const length = open ? open.end - open.start : 0;
      // An unmarked heading is a guess, so it does not cut a short passage shorter.
      const guessed = level === 7 && !opening.startsWith('[');
      if (length > (onlyHeadings || guessed ? TARGET / 2 : 0)) open = undefined;
      trail = [...trail.filter((above) => above.level < level), { level, text: opening }];
      headings = trail.map((heading) => heading.text);
      take(first, Infinity);
      onlyHeadings = true;
    } else if (last.end - first.start <= LONGEST) {
      take({ ...first, end: last.end }, TARGET);
    } else {
      if (open && !onlyHeadings && open.end - open.start > TARGET / 3) open = undefined;
      for (const line of block) {
        for (const piece of pieces(text, line))
          take(piece, continues(text, piece.start) ? LONGEST : TARGET);
      }
    }
  }
  return spans;
}
