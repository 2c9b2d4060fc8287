import { Lexer, type MarkedToken } from 'marked';
import remend from 'remend';

export type Token = MarkedToken;

const DEEPEST = 40;

function fits(tokens: Token[], levels: number): boolean {
  const inside = (token: Token) => (token.type === 'list' ? token.items : childrenOf(token));
  return levels > 0 && tokens.every((token) => fits(inside(token), levels - 1));
}

/**
 * While a reply is `unfinished`, open emphasis and code are closed so that no markers flash by.
 * Text that is nested too deeply for the call stack is left as it was written.
 */
export function parseMarkdown(text: string, unfinished: boolean): Token[] {
  const asWritten: Token[] = [{ type: 'html', block: true, pre: false, raw: text, text }];
  try {
    const whole = unfinished ? remend(text, { linkMode: 'text-only', katex: false }) : text;
    const tokens = Lexer.lex(whole, { gfm: true, breaks: true }) as Token[];
    return fits(tokens, DEEPEST) ? tokens : asWritten;
  } catch {
    return asWritten;
  }
}

export const childrenOf = (parent: object): Token[] =>
  (parent as { tokens?: Token[] }).tokens ?? [];

export const decodeEntities = (text: string): string =>
  text.replace(
    /&#?\w+;/g,
    (entity) => new DOMParser().parseFromString(`<p>${entity}`, 'text/html').body.textContent,
  );

export const isWebLink = (href: string): boolean => /^(https?:\/\/|mailto:)/i.test(href);
