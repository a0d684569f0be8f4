import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    // Vitest would otherwise import every style sheet as empty, even with `?raw`.
    css: true,
    include: ['test/browser/*.browser.test.ts'],
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
