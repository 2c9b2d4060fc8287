import type { Passage } from '../../core/workspace';

/** The two spellings that the screen turns into links. */
export const cite = ({ path, line, page }: Passage): string =>
  page ? `${path} page ${page}` : `${path}:${line}`;
