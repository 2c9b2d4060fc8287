/** Stored records by name. A write resolves once it is on disk. */
export interface Collection<Value> {
  all(): Promise<Value[]>;
  get(key: string): Promise<Value | undefined>;
  put(key: string, value: Value): Promise<void>;
  delete(key: string): Promise<void>;
}
