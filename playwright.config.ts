import { defineConfig } from '@playwright/test';

export default defineConfig<{ standalone: boolean }>({
  testDir: 'e2e',
  testMatch: '**/*.spec.ts',
  projects: [
    { name: 'extension' },
    { name: 'runtime', testMatch: 'engine/*.spec.ts', use: { standalone: true } },
  ],
  workers: 1,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: process.env.CI ? 'dot' : 'list',
});
