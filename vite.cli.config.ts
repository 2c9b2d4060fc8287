import { readdirSync } from 'node:fs';
import { defineConfig } from 'vite';

const workers = readdirSync(new URL('src/cli', import.meta.url))
  .filter((file) => file.endsWith('-worker.ts'))
  .map((file) => [`cli/${file.replace(/\.ts$/, '')}`, `src/cli/${file}`]);

export default defineConfig({
  publicDir: false,
  // Every command loads these, and they start sooner from a bundle than from their many files.
  ssr: { noExternal: ['zod', 'yaml', 'picomatch', 'commander', 'fastest-levenshtein', 'chardet'] },
  build: {
    ssr: true,
    target: 'node20',
    outDir: process.env.THIMBLE_DIST ?? 'dist',
    emptyOutDir: false,
    rolldownOptions: {
      input: { cli: 'src/cli/main.ts', ...Object.fromEntries(workers) },
      output: { entryFileNames: '[name].js', chunkFileNames: 'cli/[name].js' },
    },
  },
});
