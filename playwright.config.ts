import { defineConfig } from '@playwright/test';

export default defineConfig<{ standalone: boolean }>({
  testDir: 'e2e',
  testMatch: '**/*.spec.ts',
  projects: [
    // One worker each, side by side: the widgets mostly wait, and the rest mostly start browsers.
    { name: 'widgets', testMatch: 'widgets/*.spec.ts', workers: 1 },
    { name: 'extension', testIgnore: 'widgets/*.spec.ts', workers: 1 },
    { name: 'runtime', testMatch: 'engine/*.spec.ts', use: { standalone: true } },
  ],
  workers: 2,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: process.env.CI ? 'dot' : 'list',
});
