const LONGEST_NAME = 64;

/** The nearest valid skill name: lower-case letters, digits and single hyphens. It may be empty. */
export const slug = (text: string): string =>
  [
    ...text
      .slice(0, 1000)
      .toLowerCase()
      .normalize('NFC')
      .replace(/[^\p{L}\p{M}\p{N}]+/gu, '-')
      .replace(/^-/, ''),
  ]
    .slice(0, LONGEST_NAME)
    .join('')
    .replace(/-$/, '');

/** `/name` runs these commands, so a skill of the same name could never be loaded by hand. */
export const reservedNames = ['compact', 'remember', 'unload', 'summarize', 'each', 'tool'];
