export const limits = {
  fileBytes: 200_000_000,
  rows: 2_000_000,
  columns: 2000,
  cells: 15_000_000,
  /** All loaded tables, and what a query needs to sort and join them. */
  memoryBytes: 1_000_000_000,
  /** The text of one result. */
  resultCharacters: 200_000_000,
};
