import { Lexer, type MarkedToken } from 'marked';
import remend from 'remend';

export type Token = MarkedToken;

/** While a reply is `unfinished`, open emphasis and code are closed so that no markers flash by. */
export const parseMarkdown = (text: string, unfinished: boolean): Token[] =>
  Lexer.lex(unfinished ? remend(text, { linkMode: 'text-only', katex: false }) : text, {
    gfm: true,
    breaks: true,
  }) as Token[];

export const childrenOf = (parent: { tokens?: unknown[] }): Token[] =>
  (parent.tokens ?? []) as Token[];

export const decodeEntities = (text: string): string =>
  text.replace(
    /&#?\w+;/g,
    (entity) => new DOMParser().parseFromString(`<p>${entity}`, 'text/html').body.textContent,
  );

export const isWebLink = (href: string): boolean => /^(https?:\/\/|mailto:)/i.test(href);
