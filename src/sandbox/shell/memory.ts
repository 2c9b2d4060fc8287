/** Shorter strings are bounded by the limit on the number of elements. */
const WEIGHED_FROM = 64;

/**
 * just-bash caps each string but not the sum of its variables, and a browser cannot cap a worker's
 * heap: running out ends the whole tab. It keeps variables and arrays in Maps, and this worker runs
 * nothing else meanwhile, so what goes into any Map is weighed. Returns the function that ends this.
 */
export function weighVariables(limit: number, onExceeded: () => never): () => void {
  const { set } = Map.prototype;
  const added = new WeakMap<object, number>();
  Map.prototype.set = function (key: unknown, value: unknown) {
    if (typeof value === 'string' && value.length >= WEIGHED_FROM) {
      let total = (added.get(this) ?? 0) + value.length;
      if (total > limit) {
        // Much of what was added may have been replaced since.
        total = value.length;
        for (const held of this.values()) if (typeof held === 'string') total += held.length;
        if (total > limit) onExceeded();
      }
      added.set(this, total);
    }
    return set.call(this, key, value);
  };
  return () => void (Map.prototype.set = set);
}
