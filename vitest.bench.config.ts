import { defineConfig } from 'vitest/config';

const HOUR = 3_600_000;

export default defineConfig({
  test: {
    include: ['tests/bench/**/*.bench.ts'],
    fileParallelism: false,
    disableConsoleIntercept: true,
    testTimeout: HOUR,
    hookTimeout: HOUR,
    expect: { poll: { timeout: 120_000 } },
  },
});
