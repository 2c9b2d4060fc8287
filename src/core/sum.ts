export function sum(numbers: Iterable<number>): number;
export function sum<Item>(items: Iterable<Item>, amount: (item: Item) => number): number;
export function sum<Item>(items: Iterable<Item>, amount: (item: Item) => number = Number): number {
  let total = 0;
  for (const item of items) total += amount(item);
  return total;
}

/** How often each item occurs, in the order of their first occurrences. */
export function tally<Item>(items: Iterable<Item>): Map<Item, number> {
  const counts = new Map<Item, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return counts;
}
