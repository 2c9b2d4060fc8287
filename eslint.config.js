import js from '@eslint/js';
import boundaries from 'eslint-plugin-boundaries';
import svelte from 'eslint-plugin-svelte';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

const base = ['core', 'formats', 'skills'];
const adapters = ['model', 'workspace', 'sandbox', 'storage', 'mcp'];
const logic = ['context', 'agent', 'design', 'lab'];

/** What each folder of src may import, beside itself. */
const layers = {
  core: [],
  formats: ['core'],
  skills: ['core', 'formats'],
  context: base,
  tools: [...base, 'context'],
  agent: [...base, 'context'],
  design: [...base, 'context', 'agent'],
  lab: [...base, 'context', 'agent', 'design'],
  state: [...base, ...logic],
  ui: [...base, 'state'],
  ...Object.fromEntries(adapters.map((name) => [name, base])),
  app: [...base, ...logic, ...adapters, 'tools', 'state'],
  cli: [...base, ...logic, ...adapters, 'tools'],
};

export default defineConfig(
  { ignores: ['dist', 'tests/fixtures'] },
  js.configs.recommended,
  ts.configs.strict,
  svelte.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  {
    files: ['**/*.svelte', '**/*.svelte.ts'],
    languageOptions: { parserOptions: { parser: ts.parser } },
    rules: { 'no-undef': 'off' },
  },
  {
    files: ['src/**/*.ts'],
    ignores: ['**/*.svelte.ts'],
    languageOptions: { parserOptions: { projectService: true, extraFileExtensions: ['.svelte'] } },
    rules: {
      '@typescript-eslint/no-floating-promises': 'error',
      '@typescript-eslint/await-thenable': 'error',
    },
  },
  {
    files: ['src/**'],
    plugins: { boundaries },
    settings: {
      'import/resolver': { node: { extensions: ['.ts', '.svelte'] } },
      'boundaries/elements': Object.keys(layers).map((type) => ({ type, pattern: `src/${type}` })),
    },
    rules: {
      'boundaries/dependencies': [
        'error',
        {
          default: 'disallow',
          policies: Object.entries(layers).flatMap(([type, allowed]) => [
            {
              from: { element: { type } },
              allow: { to: { element: { type: [type, ...allowed] } } },
            },
            // The screen may name the types of what state hands it.
            ...(type === 'ui'
              ? [
                  {
                    from: { element: { type } },
                    allow: { to: { element: { type: logic } }, dependency: { kind: 'type' } },
                  },
                ]
              : []),
          ]),
        },
      ],
    },
  },
);
