/** Remembers values by text, and forgets the oldest once the texts pass `capacity` characters. */
export class Recent<Value> {
  private newer = new Map<string, Value>();
  private older = new Map<string, Value>();
  private size = 0;

  constructor(private readonly capacity: number) {}

  get(text: string): Value | undefined {
    const fresh = this.newer.get(text);
    if (fresh !== undefined) return fresh;
    const stale = this.older.get(text);
    if (stale !== undefined) this.set(text, stale);
    return stale;
  }

  set(text: string, value: Value): void {
    if (this.size > this.capacity / 2)
      [this.older, this.newer, this.size] = [this.newer, new Map(), 0];
    this.newer.set(text, value);
    this.size += text.length;
  }
}
