import { readdirSync, readFileSync } from 'node:fs';

export const docPages = [
  'README.md',
  ...readdirSync('docs', { recursive: true })
    .filter((path) => path.endsWith('.md'))
    .map((path) => `docs/${path}`),
];

/** A page's fenced blocks. */
export const examplesIn = (page) =>
  [...readFileSync(page, 'utf8').matchAll(/^ *```(.+)\n([^]*?)^ *```$/gm)].map(
    ([, kind, body]) => ({ kind, body }),
  );
