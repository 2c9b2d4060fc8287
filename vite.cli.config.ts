import { defineConfig } from 'vite';

export default defineConfig({
  publicDir: false,
  build: {
    ssr: true,
    target: 'node20',
    outDir: process.env.THIMBLE_DIST ?? 'dist',
    emptyOutDir: false,
    rolldownOptions: {
      input: { cli: 'src/cli/main.ts' },
      output: { chunkFileNames: 'cli/[name].js' },
    },
  },
});
