/** Maps each of the other names that models use for a parameter to its real name. */
export const aliasesOf = (name: string, others: string): Record<string, string> =>
  Object.fromEntries(others.split(' ').map((other) => [other, name]));

export const pathAliases = aliasesOf(
  'path',
  'file file_path filepath filePath filename file_name folder directory dir',
);
