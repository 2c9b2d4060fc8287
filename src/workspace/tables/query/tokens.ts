import { quoteName, quoteText } from '../sqlite';

export interface Token {
  kind: 'word' | 'name' | 'string' | 'number' | 'symbol';
  /** What is sent to SQLite. Rewrites change only this, so a token can stand for more or for nothing. */
  text: string;
  /** What it means: a name or string without its quotes, a word in lower case. */
  value: string;
  spaced: boolean;
  /** How many brackets are open around it. A bracket counts as outside itself. */
  depth: number;
}

const TOKEN =
  /(?<skip>\s+|--.*|\/\*[^]*?(?:\*\/|$))|(?<string>'[^']*(?:''[^']*)*'|‘[^’]*’)|(?<name>"[^"]*(?:""[^"]*)*"|`[^`]*`|\[[^\]]*\]|“[^”]*”)|(?<number>(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?(?![\p{L}\d_]))|(?<word>[\p{L}\p{M}\d_]+)|(?<symbol><>|[<>!=]=|\|\||<<|>>|->>?|[^])/giu;

export function tokenize(sql: string): Token[] {
  const tokens: Token[] = [];
  let [spaced, depth] = [false, 0];
  for (const { 0: written, groups = {} } of sql.normalize('NFC').matchAll(TOKEN)) {
    const kind = Object.keys(groups).find((key) => groups[key] !== undefined) as
      Token['kind'] | 'skip';
    if (kind !== 'skip') {
      const quoted = kind === 'string' || kind === 'name';
      const mark = written.charAt(0);
      const value = quoted
        ? written.slice(1, -1).replaceAll(mark + mark, () => mark)
        : written.toLowerCase();
      const text = quoted ? (kind === 'name' ? quoteName : quoteText)(value) : written;
      if (text === ')') depth--;
      tokens.push({ kind, text, value, spaced, depth });
      if (text === '(') depth++;
    }
    spaced = kind === 'skip';
  }
  return tokens;
}

export const render = (tokens: readonly Token[]): string =>
  tokens.map(({ text, spaced }) => (spaced ? ` ${text}` : text)).join('');

/** Whether the token is one of these bare words or symbols. */
export const is = (token: Token | undefined, ...values: string[]): boolean =>
  (token?.kind === 'word' || token?.kind === 'symbol') && values.includes(token.value);

export const isName = (token: Token | undefined): token is Token =>
  token?.kind === 'word' || token?.kind === 'name';

/** The index of the bracket that closes the one at `open`. */
export function closing(tokens: readonly Token[], open: number): number {
  let at = open + 1;
  while (at < tokens.length && (tokens[at]?.depth ?? 0) > (tokens[open]?.depth ?? 0)) at++;
  return at;
}

/** The index of the bracket that is open around `index`, or -1. */
export const opening = (tokens: readonly Token[], index: number): number =>
  tokens.findLastIndex((token, at) => at < index && token.depth < (tokens[index]?.depth ?? 0));

/** Puts one name in place of `count` tokens. */
export function putName(tokens: Token[], index: number, name: string, count = 1): void {
  const { depth = 0 } = tokens[index] ?? {};
  const text = /^[\p{L}_][\p{L}\p{M}\d_]*$/u.test(name) ? name : quoteName(name);
  const spaced = !is(tokens[index - 1], '.', '(');
  tokens.splice(index, count, { kind: 'name', text, value: name, spaced, depth });
  const next = tokens[index + 1];
  if (next && next.kind !== 'symbol') next.spaced = true;
}

export function wrap(
  tokens: readonly Token[],
  from: number,
  to: number,
  before: string,
  after: string,
) {
  const [first, last] = [tokens[from], tokens[to]];
  if (!first || !last) return;
  first.text = ` ${before}${first.text}`;
  last.text += `${after} `;
}

export const COMPARISONS = ['=', '==', '<>', '!=', '<', '>', '<=', '>='];
export const AGGREGATES = ['sum', 'total', 'avg', 'min', 'max', 'median', 'count', 'group_concat'];
export const CLAUSE_ENDS = [
  'group',
  'having',
  'window',
  'order',
  'limit',
  'union',
  'except',
  'intersect',
];

/** The word that opens the clause in which a token stands, such as `order`. */
export function clauseAround(tokens: Token[], index: number): string | undefined {
  const [depth, open] = [tokens[index]?.depth, opening(tokens, index)];
  return tokens.findLast(
    (token, at) =>
      at > open &&
      at < index &&
      token.depth === depth &&
      is(token, 'select', 'from', 'where', ...CLAUSE_ENDS),
  )?.value;
}
