const MB = 1_000_000;

export const limits = {
  deadlineMs: 30_000,
  /** For starting a worker and reading the tables that a query names, before the deadline begins. */
  preparationMs: 180_000,
  scriptMemory: 128 * MB,
  shellMemory: 512 * MB,
  /** The shell's variables together, and each of its arrays. */
  shellVariables: 300 * MB,
  /** What one command or script may write to files. */
  writtenBytes: 256 * MB,
  /** What one command or script may print. */
  outputCharacters: 4 * MB,
};

export const TOO_MUCH_OUTPUT = `Stopped at the output limit of ${limits.outputCharacters / MB} MB. Print less, or write it to a file.`;
