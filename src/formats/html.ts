import { Parser } from 'htmlparser2';

const HIDDEN = new Set(['script', 'style', 'template', 'svg', 'noscript']);
const LINES = new Set('br div li tr dt dd caption option summary figcaption'.split(' '));
const BLOCKS = new Set(
  'p title h1 h2 h3 h4 h5 h6 table ul ol dl pre blockquote section article header footer nav aside main form address hr'.split(
    ' ',
  ),
);

/** What a reader would see, with headings, lists and table rows marked as in Markdown. */
export function htmlText(html: string): string {
  const parts: string[] = [];
  /** For each open list, the last number given out, or undefined if it has bullets. */
  const lists: (number | undefined)[] = [];
  let [hidden, preformatted, cells, items, column] = [0, 0, 0, 0, 0];
  let [breaks, space, marker] = [0, false, ''];

  function write(text: string) {
    if (parts.length) parts.push(breaks ? '\n'.repeat(breaks) : space ? ' ' : '');
    parts.push(marker, text);
    [breaks, space, marker] = [0, false, ''];
  }

  function boundary(tag: string) {
    if (!BLOCKS.has(tag) && !LINES.has(tag)) return;
    // A row stays on one line, so that its cells are found together.
    if (cells && tag !== 'tr') space = true;
    else breaks = Math.max(breaks, BLOCKS.has(tag) && !items ? 2 : 1);
  }

  function nest(tag: string, by: number) {
    if (HIDDEN.has(tag)) hidden += by;
    else if (tag === 'pre') preformatted += by;
    else if (tag === 'td' || tag === 'th') cells += by;
    else if (tag === 'li') items += by;
  }

  function listMarker(): string {
    const number = lists.at(-1);
    if (number !== undefined) lists[lists.length - 1] = number + 1;
    const indent = '  '.repeat(Math.min(8, Math.max(0, lists.length - 1)));
    return indent + (number === undefined ? '- ' : `${number + 1}. `);
  }

  new Parser({
    onopentag(tag, { start }) {
      nest(tag, 1);
      if (hidden) return;
      boundary(tag);
      if (tag === 'ul' || tag === 'ol')
        lists.push(tag === 'ol' ? (Number(start) || 1) - 1 : undefined);
      else if (tag === 'li') marker = listMarker();
      else if (/^h[1-6]$/.test(tag)) marker = `${'#'.repeat(Number(tag[1]))} `;
      else if (tag === 'tr') column = 0;
      else if ((tag === 'td' || tag === 'th') && column++) {
        space = true;
        write('|');
        space = true;
      }
    },
    onclosetag(tag) {
      if (!hidden && (tag === 'ul' || tag === 'ol')) lists.pop();
      nest(tag, -1);
      if (/^(li|h[1-6])$/.test(tag)) marker = '';
      if (!hidden) boundary(tag);
    },
    ontext(text) {
      if (hidden) return;
      if (preformatted) return write(text);
      space ||= /^\s/.test(text);
      if (!text.trim()) return;
      write(text.trim().replace(/\s+/g, ' '));
      space = /\s/.test(text.slice(-1));
    },
  }).end(html);
  return parts.join('');
}
