import { svelte } from '@sveltejs/vite-plugin-svelte';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import { defineConfig, type Plugin } from 'vite';
import { VitePWA, type ManifestOptions } from 'vite-plugin-pwa';
import { ONLINE_WORKERS, pagePolicy } from './src/core/content-policy.ts';

const outDir = resolve(process.env.THIMBLE_DIST ?? 'dist', 'app');

const manifest: Partial<ManifestOptions> = {
  name: 'Thimble',
  short_name: 'Thimble',
  description: 'A private agent that works on your files, offline.',
  start_url: './',
  scope: './',
  display: 'standalone',
  background_color: '#fcfbf9',
  theme_color: '#17695f',
  icons: [
    { src: 'icon-192.png', sizes: '192x192', type: 'image/png' },
    { src: 'icon-512.png', sizes: '512x512', type: 'image/png' },
    { src: 'icon-maskable.png', sizes: '512x512', type: 'image/png', purpose: 'maskable' },
  ],
  launch_handler: { client_mode: 'focus-existing' },
  file_handlers: [
    {
      action: './',
      accept: {
        'text/plain': ['.txt', '.log'],
        'text/markdown': ['.md'],
        'text/csv': ['.csv'],
        'text/tab-separated-values': ['.tsv'],
        'text/html': ['.html', '.htm'],
        'application/json': ['.json'],
        'application/yaml': ['.yaml', '.yml'],
        'application/pdf': ['.pdf'],
        'application/zip': ['.zip'],
        'application/vnd.openxmlformats-officedocument.wordprocessingml.document': ['.docx'],
        'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet': ['.xlsx'],
      },
    },
  ],
};

/** A static host sends none of our headers, so the page carries its own policy. */
const headTags: Plugin = {
  name: 'head-tags',
  apply: 'build',
  transformIndexHtml: (html) => ({
    // The policy governs only what follows it, and the charset must stay near the top.
    html: html.replace(
      /<meta charset[^>]*>/,
      (charset) =>
        `${charset}\n<meta http-equiv="Content-Security-Policy" content="${pagePolicy}" />`,
    ),
    tags: [
      { tag: 'link', attrs: { rel: 'icon', href: './icon.svg', type: 'image/svg+xml' } },
      { tag: 'link', attrs: { rel: 'apple-touch-icon', href: './icon-maskable.png' } },
    ].map((tag) => ({ ...tag, injectTo: 'head' })),
  }),
};

const integrityOf = (path: string) =>
  `sha256-${createHash('sha256')
    .update(readFileSync(resolve(outDir, path)))
    .digest('base64')}`;

const downloadsModels = (entry: string) => /^src.(app.)?model/.test(relative('.', entry));

export default defineConfig({
  base: './',
  plugins: [
    svelte(),
    headTags,
    VitePWA({
      strategies: 'injectManifest',
      srcDir: 'src/app',
      filename: 'service-worker.ts',
      injectRegister: false,
      includeManifestIcons: false,
      manifest,
      injectManifest: {
        rollupFormat: 'iife',
        globPatterns: ['**/*'],
        globIgnores: ['manifest.webmanifest'],
        maximumFileSizeToCacheInBytes: Number.MAX_SAFE_INTEGER,
        manifestTransforms: [
          (files) => ({
            manifest: files.map((file) => ({ ...file, integrity: integrityOf(file.url) })),
          }),
        ],
      },
    }),
  ],
  worker: {
    format: 'es',
    rolldownOptions: {
      output: {
        entryFileNames: ({ facadeModuleId }) =>
          `${downloadsModels(facadeModuleId ?? '') ? ONLINE_WORKERS : 'assets/'}[name]-[hash].js`,
      },
    },
  },
  build: {
    outDir,
    emptyOutDir: true,
    target: 'es2023',
    reportCompressedSize: false,
    chunkSizeWarningLimit: 7000,
  },
});
