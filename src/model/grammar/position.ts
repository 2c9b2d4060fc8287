import type { Symbols } from '../symbols';
import type { Node, Taker } from './rules';

/** A place in a grammar: all that may be written from here on. */
export class Position {
  /** What was written is a whole reply. */
  readonly done: boolean = false;
  private readonly takers: Taker[] = [];
  private readonly steps: (Position | null)[] = [];

  constructor(private readonly nodes: Node[]) {
    const reached = new Set(nodes);
    for (const node of reached) {
      if (node === 'done') this.done = true;
      else if ('take' in node) this.takers.push(node);
      else for (const branch of node.branches()) reached.add(branch);
    }
  }

  private step(code: number): Position | null {
    const known = this.steps[code];
    if (known !== undefined) return known;
    const symbol = String.fromCharCode(code);
    const nodes = this.takers.flatMap((taker) => taker.take(symbol) ?? []);
    // Free text leads back to where it was, so each byte of it is worked out only once.
    const same = nodes.length === this.nodes.length && nodes.every((n, i) => n === this.nodes[i]);
    return (this.steps[code] = same ? this : nodes.length ? new Position(nodes) : null);
  }

  /** The place after `symbols`, if they may be written here. */
  after(symbols: Symbols): Position | undefined {
    let position = symbols ? this.step(symbols.charCodeAt(0)) : null;
    for (let index = 1; position && index < symbols.length; index++)
      position = position.step(symbols.charCodeAt(index));
    return position ?? undefined;
  }

  /** The symbols that may come next, unless free text may. */
  choices(): Symbols[] | undefined {
    if (this.takers.some(({ symbols }) => !symbols)) return undefined;
    return [...new Set(this.takers.flatMap(({ symbols }) => symbols ?? []))];
  }
}

/** The text about which there is no choice from `position` on, and the place after it. */
export function forcedFrom(
  position: Position,
  longest = Infinity,
): { text: Symbols; end: Position } {
  let [text, end] = ['', position];
  while (!end.done && text.length < longest) {
    const [only = '', other] = end.choices() ?? [];
    const next = other === undefined && end.after(only);
    if (!next) break;
    [text, end] = [text + only, next];
  }
  return { text, end };
}
