/** "1 file", "1,200 files". */
export const counted = (count: number, noun: string, plural = `${noun}s`): string =>
  `${count.toLocaleString('en')} ${count === 1 ? noun : plural}`;

export function formatBytes(bytes: number): string {
  if (bytes < 1000) return counted(bytes, 'byte');
  const power = Math.min(4, Math.floor(Math.log10(bytes) / 3));
  const value = bytes / 1000 ** power;
  return `${value.toFixed(value < 10 ? 1 : 0)} ${'KMGT'.charAt(power - 1)}B`;
}

/** The text on one line, cut to about `length` characters without splitting one. */
export function excerpt(text: string, length: number): string {
  const line = text
    .slice(0, length * 8)
    .replace(/\s+/g, ' ')
    .trim();
  return line.length <= length ? line : `${line.slice(0, length).replace(/[\ud800-\udbff]$/, '')}…`;
}

/** The first few names, and how many more there are. */
export function some(names: string[], shown = 5): string {
  const rest = names.length - shown;
  return (
    names.slice(0, shown).join(', ') + (rest > 0 ? ` and ${rest.toLocaleString('en')} more` : '')
  );
}

/** A code block that nothing inside it can close. */
export function fenced(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}\n${text}\n${fence}`;
}
