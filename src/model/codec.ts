import type { Dialect } from './dialects/dialect';
import { END, mark, marked, type Piece } from './pieces';
import { Recent } from './recent';
import type { Vocabulary } from './runtime';
import { FIRST_MARK, fromText, isByte, toText, type Symbols } from './symbols';

const CACHED_CHARACTERS = 2_000_000;
const END_SYMBOL = String.fromCharCode(FIRST_MARK);

/** Converts between a dialect's pieces, a model's tokens and a grammar's symbols. */
export class Codec {
  private readonly cache = new Recent<number[]>(CACHED_CHARACTERS);
  private readonly markSymbols = new Map([[END.mark, END_SYMBOL]]);
  private readonly tokenSymbols = new Map<number, Symbols>();
  private readonly missing: string[] = [];

  constructor(
    private readonly dialect: Dialect,
    readonly vocabulary: Vocabulary,
  ) {
    for (const [index, name] of dialect.marks.entries()) {
      const token = vocabulary.marks.get(name);
      const own = String.fromCharCode(FIRST_MARK + 1 + index);
      if (token === undefined) this.missing.push(name);
      else {
        this.markSymbols.set(name, own);
        this.tokenSymbols.set(token, dialect.stops.includes(name) ? END_SYMBOL : own);
      }
    }
  }

  /** Text runs and control tokens. A run is tokenised whole, as a chat template's output would be. */
  private runs(pieces: readonly Piece[]): (string | number)[] {
    const runs: (string | number)[] = [];
    let text = '';
    for (const piece of pieces) {
      const run =
        typeof piece === 'string' ? piece : (this.vocabulary.marks.get(piece.mark) ?? piece.mark);
      if (typeof run === 'string') text += run;
      else {
        runs.push(text, run);
        text = '';
      }
    }
    return [...runs, text].filter((run) => run !== '');
  }

  /** The tokens of each list. Only text that has not been seen lately is tokenised. */
  async encode(lists: readonly (readonly Piece[])[]): Promise<number[][]> {
    const split = lists.map((pieces) => this.runs(pieces));
    const known = new Map<string, number[] | undefined>();
    for (const run of split.flat())
      if (typeof run === 'string') known.set(run, this.cache.get(run));
    const fresh = [...known.keys()].filter((text) => !known.get(text));
    const encoded = fresh.length ? await this.vocabulary.encode(fresh) : [];
    for (const [index, text] of fresh.entries()) {
      known.set(text, encoded[index]);
      this.cache.set(text, encoded[index] ?? []);
    }
    return split.map((runs) =>
      concatenate(runs.map((run) => (typeof run === 'string' ? (known.get(run) ?? []) : [run]))),
    );
  }

  readonly spell = (piece: Piece): Symbols =>
    typeof piece === 'string'
      ? fromText(piece)
      : (this.markSymbols.get(piece.mark) ?? fromText(piece.mark));

  /** Empty for a token that no reply may hold. */
  symbolsOf(token: number): Symbols {
    return this.vocabulary.bytes(token) || (this.tokenSymbols.get(token) ?? '');
  }

  endsTurn(token: number): boolean {
    return this.tokenSymbols.get(token) === END_SYMBOL;
  }

  pieces(symbols: Symbols): Piece[] {
    return symbols.split(/([\u0100-\uffff])/).flatMap((part) => {
      if (!part || isByte(part)) return marked(toText(part), this.missing);
      const name = this.dialect.marks[part.charCodeAt(0) - FIRST_MARK - 1];
      return name ? [mark(name)] : [];
    });
  }
}

// Array.flat is some fifty times slower on lists of this size.
export const concatenate = (lists: number[][]): number[] => ([] as number[]).concat(...lists);
