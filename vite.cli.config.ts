import { readdirSync } from 'node:fs';
import { defineConfig } from 'vite';

const workers = readdirSync(new URL('src/cli', import.meta.url))
  .filter((file) => file.endsWith('-worker.ts'))
  .map((file) => [`cli/${file.replace(/\.ts$/, '')}`, `src/cli/${file}`]);

export default defineConfig({
  publicDir: false,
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
