import { readSuite } from './read-suite';
import type { Suite } from './task';

const texts = import.meta.glob<string>('./**/*', {
  base: '../../../suites/starter',
  query: '?raw',
  import: 'default',
  eager: true,
});

export const starterSuite = (): Suite =>
  readSuite(
    'starter',
    Object.fromEntries(
      Object.entries(texts).map(([path, text]) => [path, new TextEncoder().encode(text)]),
    ),
  );
