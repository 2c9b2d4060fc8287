export function sum(numbers: Iterable<number>): number;
export function sum<Item>(items: Iterable<Item>, amount: (item: Item) => number): number;
export function sum<Item>(items: Iterable<Item>, amount: (item: Item) => number = Number): number {
  let total = 0;
  for (const item of items) total += amount(item);
  return total;
}
