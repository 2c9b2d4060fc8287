/** A control token. Text never becomes one, whatever it spells. */
export interface Mark {
  mark: string;
}

export type Piece = string | Mark;

export const mark = (name: string): Mark => ({ mark: name });

/** Stands for any of a dialect's end-of-turn tokens in a grammar. */
export const END = mark('');

export const spell = (pieces: readonly Piece[]): string =>
  pieces.map((piece) => (typeof piece === 'string' ? piece : piece.mark)).join('');

/** The text of a template, with each of `names` in it made a mark. Never give it outside text. */
export function marked(template: string, names: readonly string[]): Piece[] {
  const [name, ...others] = names;
  if (name === undefined) return template ? [template] : [];
  return template
    .split(name)
    .flatMap((text, index) => [...(index ? [mark(name)] : []), ...marked(text, others)]);
}
