/**
 * What grammars match: one character for each UTF-8 byte, since a token may hold part of a
 * character, and one character from `FIRST_MARK` up for each control token.
 */
export type Symbols = string;

export const FIRST_MARK = 0x100;

export const isByte = (symbol: Symbols): boolean => symbol.charCodeAt(0) < FIRST_MARK;

export const fromBytes = (bytes: Iterable<number>): Symbols =>
  Array.from(bytes, (byte) => String.fromCharCode(byte)).join('');

const BEYOND_ASCII = /[\u0080-\uffff]/;

export const fromText = (text: string): Symbols =>
  BEYOND_ASCII.test(text) ? fromBytes(new TextEncoder().encode(text)) : text;

/** A character whose last bytes are still to come is left out. */
export function toText(symbols: Symbols): string {
  if (!BEYOND_ASCII.test(symbols)) return symbols;
  const bytes = new Uint8Array(symbols.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = symbols.charCodeAt(index);
  return new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes, { stream: true });
}
